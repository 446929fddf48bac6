package io.olm4j.resolution.cel;

import java.util.List;
import java.util.stream.Stream;
import org.graalvm.nativeimage.hosted.Feature;
import org.graalvm.nativeimage.hosted.RuntimeReflection;

/**
 * The CEL library's type checker prints protobuf messages, and printing reflects on them, on the types of their fields,
 * and on the options of those fields. Only a native image that has the library pays for that.
 */
public final class CelReflection implements Feature {
    private static final List<String> MESSAGES = List.of(
            "com.google.api.expr.v1alpha1.Type",
            "com.google.api.expr.v1alpha1.Expr",
            "com.google.api.expr.v1alpha1.Constant",
            "com.google.protobuf.Empty",
            "com.google.protobuf.NullValue",
            "com.google.protobuf.Duration",
            "com.google.protobuf.Timestamp",
            "com.google.protobuf.DescriptorProtos$FeatureSet",
            "com.google.protobuf.DescriptorProtos$FieldOptions",
            "com.google.protobuf.DescriptorProtos$UninterpretedOption");

    @Override
    public void beforeAnalysis(BeforeAnalysisAccess access) {
        if (access.findClassByName("org.projectnessie.cel.Env") != null) {
            MESSAGES.forEach(name -> register(access.findClassByName(name)));
        }
    }

    private static void register(Class<?> type) {
        RuntimeReflection.register(type);
        RuntimeReflection.registerAllMethods(type);
        RuntimeReflection.register(type.getDeclaredMethods());
        RuntimeReflection.register(type.getDeclaredConstructors());
        RuntimeReflection.register(type.getDeclaredFields());
        Stream.of(type.getDeclaredClasses()).forEach(CelReflection::register);
    }
}
