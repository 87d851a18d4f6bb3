package io.corvid.platform.deploy;

import java.lang.reflect.Field;
import java.util.Map;
import org.osgi.framework.Bundle;
import org.osgi.framework.wiring.BundleWiring;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * When two threads load a class at once, Felix 7.0.5 can keep one of them for ever as the holder of that class's lock.
 * That thread then keeps a stopped broker, or a replaced bundle, in memory.
 */
final class StaleLocks {
    private static final Logger LOG = LoggerFactory.getLogger(StaleLocks.class);

    private StaleLocks() {}

    /** Forgets the locks of threads that have ended. */
    static void release(Bundle[] bundles) {
        for (Bundle bundle : bundles) {
            BundleWiring wiring = bundle.getBundleId() == 0 ? null : bundle.adapt(BundleWiring.class);
            ClassLoader loader = wiring == null ? null : wiring.getClassLoader();
            if (loader != null) {
                release(loader);
            }
        }
    }

    private static void release(ClassLoader loader) {
        try {
            Field locks = loader.getClass().getDeclaredField("m_classLocks");
            locks.setAccessible(true);
            ((Map<?, ?>) locks.get(loader)).values().removeIf(holder -> !((Thread) holder).isAlive());
        } catch (ReflectiveOperationException e) {
            LOG.debug("This Felix keeps its locks otherwise", e);
        }
    }
}
