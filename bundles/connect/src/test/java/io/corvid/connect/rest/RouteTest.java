package io.corvid.connect.rest;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.HttpMethod;
import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.connect.runtime.rest.resources.ConnectorPluginsResource;
import org.apache.kafka.connect.runtime.rest.resources.ConnectorsResource;
import org.apache.kafka.connect.runtime.rest.resources.InternalConnectResource;
import org.apache.kafka.connect.runtime.rest.resources.LoggingResource;
import org.apache.kafka.connect.runtime.rest.resources.RootResource;
import org.junit.jupiter.api.Test;

/** Names each route that a new release of Kafka adds. */
class RouteTest {
    private static final List<Method> KAFKAS = Stream.of(
                    RootResource.class,
                    ConnectorsResource.class,
                    InternalConnectResource.class,
                    ConnectorPluginsResource.class,
                    LoggingResource.class)
            .flatMap(resource -> Stream.of(resource.getMethods()))
            .filter(method -> Stream.of(method.getAnnotations())
                    .anyMatch(mark -> mark.annotationType().isAnnotationPresent(HttpMethod.class)))
            .toList();

    @Test
    void everyRouteOfKafkasIsKnown() {
        assertThat(KAFKAS).isNotEmpty().noneMatch(method -> Route.of(method) == Route.UNKNOWN);
    }

    @Test
    void allThatIsNoGetIsAuditedAsAChangeButValidationAndTheWorkersOwn() {
        assertThat(KAFKAS)
                .filteredOn(method -> method.isAnnotationPresent(GET.class)
                        == Route.of(method).changes())
                .map(Method::getName)
                .containsExactlyInAnyOrder("validateConfigs", "putTaskConfigs", "fenceZombies");
    }

    void healthCheck() {}

    @Test
    void anExtensionGainsNothingByAMethodsName() throws NoSuchMethodException {
        assertThat(Route.of(RouteTest.class.getDeclaredMethod("healthCheck"))).isEqualTo(Route.UNKNOWN);
    }
}
