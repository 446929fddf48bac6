package io.olm4j.nativeimage;

import io.olm4j.nativeimage.ReflectionEntry.Member;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Executable;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.graalvm.nativeimage.hosted.Feature;
import org.graalvm.nativeimage.hosted.RuntimeReflection;

/**
 * Registers for reflection what Quarkus has listed, less what is never used that way, since each registered method is
 * compiled with all that it calls. Quarkus has no setting for this, so a service's build hides the list from native-image,
 * and names this feature instead.
 */
public final class LeanReflection implements Feature {
    private static final String LIST = "META-INF/native-image/reflect-config.json";

    @Override
    public void beforeAnalysis(BeforeAnalysisAccess access) {
        for (ReflectionEntry entry : entries(access.getApplicationClassPath())) {
            // Quarkus also lists the classes of libraries that are not there.
            Class<?> type = access.findClassByName(entry.name());
            ReflectionEntry.Condition condition = entry.condition();
            Class<?> trigger = condition == null ? Object.class : access.findClassByName(condition.typeReachable());
            if (entry.isNeeded() && type != null && trigger != null) {
                access.registerReachabilityHandler(_ -> register(type, entry), trigger);
            }
        }
    }

    private static List<ReflectionEntry> entries(List<Path> classPath) {
        Path runner = classPath.stream()
                .filter(jar -> jar.toString().endsWith("-runner.jar"))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("Quarkus' runner jar is not among " + classPath));
        try (ZipFile jar = new ZipFile(runner.toFile())) {
            return ReflectionEntry.readAll(jar.getInputStream(jar.getEntry(LIST)));
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + LIST + " in " + runner, e);
        }
    }

    private static void register(Class<?> type, ReflectionEntry entry) {
        RuntimeReflection.register(type);
        if (entry.allDeclaredClasses()) {
            RuntimeReflection.registerAllDeclaredClasses(type);
        }
        if (entry.allDeclaredConstructors()) {
            RuntimeReflection.registerAllDeclaredConstructors(type);
            RuntimeReflection.register(type.getDeclaredConstructors());
        }
        if (entry.allDeclaredFields()) {
            RuntimeReflection.registerAllDeclaredFields(type);
            RuntimeReflection.register(type.getDeclaredFields());
        }
        if (entry.needsAllMethods()) {
            RuntimeReflection.registerAllDeclaredMethods(type);
            RuntimeReflection.register(type.getDeclaredMethods());
        }
        for (Member field : entry.fields()) {
            Stream.of(type.getDeclaredFields())
                    .filter(declared -> declared.getName().equals(field.name()))
                    .forEach(RuntimeReflection::register);
        }
        entry.methods().forEach(method -> matching(type, method).forEach(RuntimeReflection::register));
        entry.queriedMethods().forEach(method -> matching(type, method).forEach(RuntimeReflection::registerAsQueried));
    }

    private static Stream<? extends Executable> matching(Class<?> type, Member member) {
        Stream<? extends Executable> named = member.name().equals("<init>")
                ? Stream.of(type.getDeclaredConstructors())
                : Stream.of(type.getDeclaredMethods())
                        .filter(method -> method.getName().equals(member.name()));
        return named.filter(executable -> Stream.of(executable.getParameterTypes())
                .map(Class::getTypeName)
                .toList()
                .equals(member.parameterTypes()));
    }
}
