package io.olm4j.commandline;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Runs tasks that mostly wait, a few at a time. */
public final class Parallel {
    private static final int AT_ONCE = 8;

    /** The work for one item. */
    @FunctionalInterface
    public interface Task<T, R> {
        R run(T item) throws IOException;
    }

    private Parallel() {}

    /** The results in the items' order. After a failure, no further task is begun. */
    public static <T, R> List<R> map(Collection<T> items, Task<T, R> task) throws IOException, InterruptedException {
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        try (ExecutorService threads = Executors.newFixedThreadPool(
                AT_ONCE, Thread.ofPlatform().daemon().factory())) {
            List<Future<R>> results = items.stream()
                    .map(item -> threads.submit(() -> {
                        if (failure.get() != null) {
                            throw new CancellationException();
                        }
                        try {
                            return task.run(item);
                        } catch (IOException | RuntimeException e) {
                            failure.compareAndSet(null, e);
                            throw e;
                        }
                    }))
                    .toList();
            List<R> all = new ArrayList<>();
            for (Future<R> result : results) {
                all.add(result.get());
            }
            return all;
        } catch (ExecutionException e) {
            switch (failure.get()) {
                case IOException first -> throw first;
                case RuntimeException first -> throw first;
                case null, default -> throw new IllegalStateException(String.valueOf(e.getCause()), e);
            }
        }
    }
}
