package io.corvid.api.cluster;

import java.util.List;
import java.util.function.Consumer;
import org.osgi.annotation.versioning.ProviderType;

/** The ACLs in the cluster's metadata. */
@ProviderType
public interface Acls {
    /** The listener gets all of them each time, as they were at one point in the metadata log. */
    Watch watch(Consumer<List<Acl>> listener);
}
