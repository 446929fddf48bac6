package io.olm4j.nativeimage;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What Quarkus asks to be reachable by reflection in one class, in the format of {@code reflect-config.json}. */
record ReflectionEntry(
        String name,
        @Nullable Condition condition,
        boolean allDeclaredClasses,
        boolean allDeclaredConstructors,
        boolean allDeclaredFields,
        boolean allDeclaredMethods,
        @JsonSetter(nulls = Nulls.AS_EMPTY) List<Member> fields,
        @JsonSetter(nulls = Nulls.AS_EMPTY) List<Member> methods,
        @JsonSetter(nulls = Nulls.AS_EMPTY) List<Member> queriedMethods) {

    /** Each method that can be called by reflection is compiled, with all that it calls. Nothing calls these that way. */
    private static final Pattern NEVER_CALLED = Pattern.compile(String.join(
            "|",
            // The client's whole DSL. Its builder needs only a constructor.
            "io\\.fabric8\\.kubernetes\\.client\\.(impl\\.KubernetesClientImpl|DefaultKubernetesClient)",
            // Models outside the core group, whose objects are handled as JSON trees, and the builders of all models.
            "io\\.fabric8\\.kubernetes\\.api\\.model\\.(?!rbac\\.PolicyRule$)[a-z].*",
            "io\\.fabric8\\.kubernetes\\.api\\.model\\.\\w+(Builder|Fluent).*",
            // Protobuf's description of itself, but for the options that it looks at to print a message.
            "com\\.google\\.protobuf\\.DescriptorProtos\\$(?!FeatureSet\\b|FieldOptions|UninterpretedOption).*",
            "com\\.google\\.protobuf\\.compiler\\..*"));

    record Condition(String typeReachable) {}

    record Member(
            String name, @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> parameterTypes) {}

    /** Fails on a key that it does not know, so that a newer Quarkus cannot lose a registration unnoticed. */
    static List<ReflectionEntry> readAll(InputStream json) throws IOException {
        return new ObjectMapper().readerForListOf(ReflectionEntry.class).readValue(json);
    }

    boolean needsAllMethods() {
        return allDeclaredMethods && !NEVER_CALLED.matcher(name).matches();
    }
}
