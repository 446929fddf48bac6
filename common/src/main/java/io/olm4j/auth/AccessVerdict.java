package io.olm4j.auth;

/** The cluster's answer to a request for access, with its reason if it gave one. */
public record AccessVerdict(boolean allowed, String reason) {}
