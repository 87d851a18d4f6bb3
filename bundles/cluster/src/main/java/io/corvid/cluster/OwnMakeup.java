package io.corvid.cluster;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.corvid.api.access.AccessControl;
import io.corvid.api.access.Authorizer;
import io.corvid.api.access.Chain;
import io.corvid.api.audit.AuditProvider;
import io.corvid.api.cluster.Documents;
import io.corvid.api.cluster.Membership;
import io.corvid.api.node.Node;
import io.corvid.api.policy.RecordPolicy;
import io.corvid.boot.Installation;
import io.corvid.cluster.health.Makeup;
import io.corvid.cluster.state.Stored;
import io.corvid.credentials.node.LeaderRebalancing;
import io.corvid.credentials.node.OwnRules;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.Checksum;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.wiring.BundleRevision;
import org.osgi.service.cm.Configuration;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Finds this node's {@link Makeup}, and tells the others in the document {@code node-ID}. It is for one thread. */
@Component(service = OwnMakeup.class)
public final class OwnMakeup {
    private static final String AUTHORIZER = "authorizer.class.name";
    private static final List<String> KAFKAS_POLICIES = List.of(
            "super.users",
            "allow.everyone.if.no.acl.found",
            "principal.builder.class",
            "ssl.principal.mapping.rules",
            "sasl.kerberos.principal.to.local.rules",
            LeaderRebalancing.TO_LAGGING_BROKERS);
    private static final List<String> OWN_POLICIES = List.of(
            "corvid.principal",
            "corvid.principal.issuer",
            "corvid.node.principals",
            "corvid.audit.full",
            "corvid.rebalance.auto");
    private static final Set<String> PLUGIN_CONTRACTS =
            Set.of(Authorizer.class.getName(), AuditProvider.class.getName(), RecordPolicy.class.getName());

    private final BundleContext context;
    private final Node node;
    private final AccessControl access;
    private final ConfigurationAdmin settings;
    private final Map<Long, String> digests = new HashMap<>();

    @Activate
    public OwnMakeup(
            BundleContext context,
            @Reference Node node,
            @Reference AccessControl access,
            @Reference ConfigurationAdmin settings) {
        this.context = context;
        this.node = node;
        this.access = access;
        this.settings = settings;
    }

    static Stored<Makeup> of(int node, Documents documents) {
        return new Stored<>(documents, "node-" + node, Makeup.class);
    }

    /** A node that is alone has nobody to differ from. */
    void announce(Membership members, Documents documents) throws IOException {
        if (members.nodes().size() > 1) {
            Makeup now = find();
            Stored<Makeup> stored = of(members.self(), documents);
            if (!stored.read().equals(Optional.of(now))) {
                stored.write(now);
            }
        }
    }

    private Makeup find() throws IOException {
        Makeup makeup = new Makeup(new TreeMap<>(), new TreeMap<>());
        Set<String> authorizers;
        try (Chain chain = access.hold()) {
            authorizers = chain.names();
        }
        authorizers.forEach(name -> makeup.ofAll().put("the plugin " + name, "required but missing"));
        for (Bundle bundle : context.getBundles()) {
            if (isPlugin(bundle)) {
                (authorizers.contains(bundle.getSymbolicName()) ? makeup.ofAll() : makeup.ofRole())
                        .put("the plugin " + bundle.getSymbolicName(), identity(bundle));
            }
        }
        makeup.ofAll().put("the release", context.getBundle().getVersion().toString());
        KAFKAS_POLICIES.forEach(
                key -> note(makeup.ofAll(), key, node.kafkaSettings().get(key)));
        note(
                makeup.ofAll(),
                AUTHORIZER,
                Optional.ofNullable(node.kafkaSettings().get(AUTHORIZER))
                        .filter(OwnRules::isStrangersAuthorizer)
                        .orElse(null));
        for (Configuration configuration : configurations()) {
            OWN_POLICIES.forEach(key ->
                    note(makeup.ofAll(), key, configuration.getProperties().get(key)));
        }
        return makeup;
    }

    /** Neither the order of a list of principals matters, nor the case of a truth value. */
    private static void note(Map<String, String> facts, String key, @Nullable Object value) {
        if (value != null) {
            facts.put(
                    key,
                    Stream.of(value.toString().split(";", -1))
                            .map(String::strip)
                            .map(part -> part.matches("(?i)true|false") ? part.toLowerCase(Locale.ROOT) : part)
                            .filter(part -> !part.isEmpty())
                            .sorted()
                            .collect(joining(";")));
        }
    }

    private List<Configuration> configurations() throws IOException {
        try {
            return List.of(requireNonNullElse(settings.listConfigurations(null), new Configuration[0]));
        } catch (InvalidSyntaxException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    /** The core's bundles, which the launcher installs, have their bare names as locations. */
    private static boolean isPlugin(Bundle bundle) {
        BundleRevision revision = bundle.adapt(BundleRevision.class);
        if (revision == null || !bundle.getLocation().contains(":")) {
            return false;
        }
        return !Installation.hasShipped(bundle.getLocation())
                || revision.getDeclaredCapabilities("osgi.service").stream()
                        .anyMatch(service -> service.getAttributes().get(Constants.OBJECTCLASS) instanceof List<?> types
                                && !Collections.disjoint(types, PLUGIN_CONTRACTS));
    }

    private String identity(Bundle bundle) throws IOException {
        if (Installation.hasShipped(bundle.getLocation())) {
            return "built in";
        }
        if (!digests.containsKey(bundle.getBundleId())) {
            CRC32 digest = new CRC32();
            digest(bundle, "/", digest);
            digests.put(bundle.getBundleId(), HexFormat.of().toHexDigits((int) digest.getValue()));
        }
        return bundle.getVersion() + " (" + digests.get(bundle.getBundleId())
                + (bundle.getState() == Bundle.ACTIVE ? ")" : ", not running)");
    }

    /** Two builds of a plugin often have one version. */
    private static void digest(Bundle bundle, String folder, Checksum digest) throws IOException {
        for (String path : new TreeSet<>(Collections.list(
                requireNonNullElse(bundle.getEntryPaths(folder), Collections.<String>emptyEnumeration())))) {
            if (path.endsWith("/")) {
                digest(bundle, path, digest);
            } else {
                try (InputStream content =
                        new CheckedInputStream(bundle.getEntry(path).openStream(), digest)) {
                    content.transferTo(OutputStream.nullOutputStream());
                }
            }
        }
    }
}
