package io.corvid.broker.engine.cluster;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.admin.AlterConfigOp.OpType;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.requests.ApiError;
import org.apache.kafka.common.utils.KafkaThread;
import org.apache.kafka.controller.Controller;
import org.apache.kafka.controller.ControllerRequestContext;
import org.jspecify.annotations.Nullable;

/** The controller as its request handlers see it, with two changes. */
public final class ControllerProxy implements InvocationHandler {
    private final Controller controller;

    private ControllerProxy(Controller controller) {
        this.controller = controller;
    }

    public static Controller of(Controller controller) {
        return (Controller) Proxy.newProxyInstance(
                Controller.class.getClassLoader(), new Class<?>[] {Controller.class}, new ControllerProxy(controller));
    }

    @Override
    @SuppressWarnings("unchecked") // The arguments are as the method declares them.
    public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
        try {
            return switch (method.getName()) {
                case "legacyAlterConfigs" ->
                    replaceSettings(
                            (ControllerRequestContext) arguments[0],
                            (Map<ConfigResource, Map<String, String>>) arguments[1],
                            (boolean) arguments[2],
                            (boolean) arguments[3]);
                case "findTopicNames" -> elsewhere((CompletableFuture<?>) method.invoke(controller, arguments));
                default -> method.invoke(controller, arguments);
            };
        } catch (InvocationTargetException e) {
            throw requireNonNull(e.getCause());
        }
    }

    /** DeleteTopics asks the authorizers next, and a slow one must not stop the controller's only thread. */
    private static CompletableFuture<?> elsewhere(CompletableFuture<?> names) {
        return names.thenApplyAsync(
                found -> found,
                task -> KafkaThread.daemon("corvid-delete-topics", task).start());
    }

    /**
     * The legacy request deletes every key that it omits. Adding ours to it could undo a policy applied meanwhile, so
     * for the cluster's settings it is run as an incremental one that leaves ours alone.
     */
    private CompletableFuture<Map<ConfigResource, ApiError>> replaceSettings(
            ControllerRequestContext context,
            Map<ConfigResource, Map<String, String>> asked,
            boolean validateOnly,
            boolean forwarded) {
        Map<ConfigResource, Map<String, String>> others = new HashMap<>(asked);
        Map<String, String> wanted = others.remove(InternalSettings.CLUSTER_WIDE);
        CompletableFuture<Map<ConfigResource, ApiError>> rest =
                controller.legacyAlterConfigs(context, others, validateOnly, forwarded);
        if (wanted == null) {
            return rest;
        }
        return controller
                .describeConfigs(context, Map.of(InternalSettings.CLUSTER_WIDE, List.of()))
                .thenApply(described -> requireNonNull(described.get(InternalSettings.CLUSTER_WIDE))
                        .result())
                .thenCompose(present -> controller.incrementalAlterConfigs(
                        context,
                        Map.of(InternalSettings.CLUSTER_WIDE, steps(present, wanted)),
                        validateOnly,
                        forwarded))
                .thenCombine(rest, (own, results) -> {
                    Map<ConfigResource, ApiError> all = new HashMap<>(results);
                    all.putAll(own);
                    return all;
                });
    }

    private static Map<String, Map.Entry<OpType, String>> steps(
            Map<String, String> present, Map<String, String> wanted) {
        Map<String, Map.Entry<OpType, String>> steps = new HashMap<>();
        present.keySet().stream()
                .filter(key -> !key.startsWith(InternalSettings.PREFIX))
                .forEach(key -> steps.put(key, Map.entry(OpType.DELETE, "")));
        wanted.forEach((key, value) ->
                steps.put(key, value == null ? Map.entry(OpType.DELETE, "") : Map.entry(OpType.SET, value)));
        return steps;
    }
}
