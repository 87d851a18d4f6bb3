package io.corvid.api.access;

import java.net.InetAddress;
import java.util.Optional;

record PlainAccessRequest(
        String principal,
        InetAddress address,
        Operation operation,
        ResourceType resourceType,
        Optional<String> resource)
        implements AccessRequest {}
