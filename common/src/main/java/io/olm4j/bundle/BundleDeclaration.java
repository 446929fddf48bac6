package io.olm4j.bundle;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * A dependency or a property, as the bundle's author wrote it.
 *
 * @param path the file of the bundle that holds it
 */
public record BundleDeclaration(String path, String type, JsonNode value) {}
