/**
 * What both operators stand on: shared caches of the cluster, a client that keeps them current with its own writes,
 * the bridge to the operator SDK, leader election, Events and the common flags. Start reading at {@link
 * io.olm4j.controller.ControllerRuntime}.
 */
@NullMarked
package io.olm4j.controller;

import org.jspecify.annotations.NullMarked;
