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

    private static final String MODELS = "io\\.fabric8\\.kubernetes\\.api\\.model\\.";

    /** Nothing binds or prints these. Each would bring the classes of all its fields with it. */
    private static final Pattern UNUSED = Pattern.compile(String.join(
            "|",
            // Objects of these kinds are handled as JSON trees.
            MODELS + "(?!rbac\\.PolicyRule$|runtime\\.)[a-z].*",
            MODELS + "(Pod|ReplicationController|Service|Node|PersistentVolume|Container|Volume)\\w*",
            MODELS + "\\w+(Builder|Fluent).*",
            // Protobuf's description of itself, but for the options that it looks at to print a message.
            "com\\.google\\.protobuf\\.DescriptorProtos\\$(?!FeatureSet\\b|FieldOptions|UninterpretedOption).*",
            "com\\.google\\.protobuf\\.compiler\\..*"));

    /** These are only constructed by reflection. Their methods lead to the client's whole DSL. */
    private static final Pattern ONLY_CONSTRUCTED = Pattern.compile(
            "io\\.fabric8\\.kubernetes\\.client\\.(impl\\.KubernetesClientImpl|DefaultKubernetesClient)");

    record Condition(String typeReachable) {}

    record Member(
            String name, @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> parameterTypes) {}

    /** Fails on a key that it does not know, so that a newer Quarkus cannot lose a registration unnoticed. */
    static List<ReflectionEntry> readAll(InputStream json) throws IOException {
        return new ObjectMapper().readerForListOf(ReflectionEntry.class).readValue(json);
    }

    boolean isNeeded() {
        return !UNUSED.matcher(name).matches();
    }

    boolean needsAllMethods() {
        return allDeclaredMethods && !ONLY_CONSTRUCTED.matcher(name).matches();
    }
}
