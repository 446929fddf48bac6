package io.olm4j.packageserver.api;

import io.vertx.core.http.HttpServerRequest;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** One of the choices in an {@code Accept} header. */
record MediaRange(String type, Map<String, String> parameters) {
    static final String JSON = "application/json";
    static final String YAML = "application/yaml";

    /** The client's choices among JSON and YAML, best first. */
    static List<MediaRange> accepted(HttpServerRequest request) {
        List<String> given = HttpReplies.elements(request, "Accept").toList();
        return (given.isEmpty() ? List.of(JSON) : given)
                .stream()
                        .map(MediaRange::parse)
                        .filter(range -> range.quality() > 0 && (range.type.equals(JSON) || range.isYaml()))
                        .sorted(Comparator.comparingDouble(MediaRange::quality).reversed())
                        .toList();
    }

    boolean isYaml() {
        return type.equals(YAML);
    }

    /** Empty if the parameter is absent. */
    String parameter(String name) {
        return parameters.getOrDefault(name, "");
    }

    private double quality() {
        String quality = parameter("q");
        return quality.matches("[01](\\.\\d{0,3})?") ? Double.parseDouble(quality) : 1;
    }

    private static MediaRange parse(String text) {
        String[] parts = text.split(";", -1);
        Map<String, String> parameters = new HashMap<>();
        for (int i = 1; i < parts.length; i++) {
            String[] pair = parts[i].split("=", 2);
            if (pair.length == 2) {
                parameters.put(pair[0].strip(), pair[1].strip());
            }
        }
        String type = parts[0].strip().toLowerCase(Locale.ROOT);
        return new MediaRange(type.equals("*/*") || type.equals("application/*") ? JSON : type, parameters);
    }
}
