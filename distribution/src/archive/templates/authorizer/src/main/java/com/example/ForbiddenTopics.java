package com.example;

import io.corvid.api.access.AccessRequest;
import io.corvid.api.access.Authorizer;
import io.corvid.api.access.Decision;
import io.corvid.api.access.ResourceType;
import java.util.Map;
import org.osgi.service.component.ComponentException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/** Denies topics whose names start with a prefix, and leaves everything else to the other authorizers. */
@Component(configurationPid = "corvid.plugin.my-plugin")
public final class ForbiddenTopics implements Authorizer {
    private final String prefix;

    /** A change to a setting makes a new instance. If this throws, the old setting stays. */
    @Activate
    public ForbiddenTopics(Map<String, Object> settings) {
        prefix = settings.getOrDefault("prefix", "forbidden.").toString();
        if (prefix.isEmpty()) {
            throw new ComponentException("'prefix' is empty, which would deny every topic. Set it to some text");
        }
    }

    /** Calls overlap, and must not block. A request that names no resource asks about any of its type. */
    @Override
    public Decision authorize(AccessRequest request) {
        boolean forbidden = request.resourceType().equals(ResourceType.TOPIC)
                && request.resource().filter(topic -> topic.startsWith(prefix)).isPresent();
        return forbidden ? Decision.deny("the topic's name starts with " + prefix) : Decision.ABSTAIN;
    }
}
