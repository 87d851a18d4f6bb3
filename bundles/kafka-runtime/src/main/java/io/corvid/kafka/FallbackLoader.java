package io.corvid.kafka;

import java.io.IOException;
import java.net.URL;
import java.util.Enumeration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Asks one class loader and then another. */
public final class FallbackLoader extends ClassLoader {
    static {
        registerAsParallelCapable();
    }

    private final ClassLoader second;

    public FallbackLoader(ClassLoader first, ClassLoader second) {
        super(first);
        this.second = second;
    }

    /** Runs the action with this as its thread's context class loader. */
    public static <T> T under(ClassLoader loader, Supplier<T> action) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        try {
            return action.get();
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        return second.loadClass(name);
    }

    @Override
    protected @Nullable URL findResource(String name) {
        return second.getResource(name);
    }

    @Override
    protected Enumeration<URL> findResources(String name) throws IOException {
        return second.getResources(name);
    }
}
