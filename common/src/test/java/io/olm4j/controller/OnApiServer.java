package io.olm4j.controller;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.olm4j.testing.TestApiServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

/** Gives the tests of a class one real API server, and each of them a namespace. */
abstract class OnApiServer {

    static TestApiServer server;
    static KubernetesClient admin;

    final String namespace = TestApiServer.newNamespace(admin);

    @BeforeAll
    static void start() {
        server = TestApiServer.start();
        admin = server.newClient();
    }

    @AfterAll
    static void stop() {
        admin.close();
        server.close();
    }
}
