package io.corvid.connect.worker;

import static java.util.Objects.requireNonNull;

import io.corvid.connect.secret.ConnectorSecrets;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.storage.ConfigBackingStore;
import org.jspecify.annotations.Nullable;

/** Kafka's store of settings, which is final, writing as the worker and keeping secrets out of its topic. */
record GuardedConfigs(ConfigBackingStore store, ConnectorSecrets secrets, Identity identity)
        implements InvocationHandler {

    ConfigBackingStore asStore() {
        return (ConfigBackingStore) Proxy.newProxyInstance(
                GuardedConfigs.class.getClassLoader(), new Class<?>[] {ConfigBackingStore.class}, this);
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments) throws Throwable {
        switch (method.getName()) {
            case "claimWritePrivileges" -> identity.run(store::claimWritePrivileges);
            case "putTaskConfigs" -> putTasks((String) requireNonNull(arguments)[0], arguments[1]);
            default -> {
                try {
                    return method.invoke(store, arguments);
                } catch (InvocationTargetException e) {
                    throw e.getTargetException();
                }
            }
        }
        return null;
    }

    @SuppressWarnings("unchecked")
    private void putTasks(String connector, Object tasks) {
        Map<String, String> given = store.snapshot().rawConnectorConfig(connector);
        store.putTaskConfigs(
                connector,
                secrets.withPlaceholders(given == null ? Map.of() : given, (List<Map<String, String>>) tasks));
    }
}
