package io.corvid.http;

import io.corvid.api.cluster.Documents;
import io.corvid.api.cluster.Membership;
import io.corvid.credentials.http.ListenerAddress;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * Where the cluster's nodes listen for each other. Each keeps its address in the document {@code peer-ID}, as
 * {@code 1 URL}, whose 1 is the version of this format.
 */
@Component(service = PeerDirectory.class)
public final class PeerDirectory {
    private static final String FORMAT = "1 ";

    private final Documents documents;
    private final Membership members;

    @Activate
    public PeerDirectory(@Reference Documents documents, @Reference Membership members) {
        this.documents = documents;
        this.members = members;
    }

    void announce(ListenerAddress own) throws IOException {
        if (!documents.read(name(members.self())).equals(Optional.of(FORMAT + own))) {
            documents.write(name(members.self()), FORMAT + own);
        }
    }

    /** The exception's message is for the user. */
    ListenerAddress addressOf(int node) throws IOException {
        String text = documents
                .read(name(node))
                .orElseThrow(() -> new IOException("it has announced no corvid.peer.listener"));
        return ListenerAddress.of(text.startsWith(FORMAT) ? text.substring(FORMAT.length()) : "")
                .filter(ListenerAddress::secure)
                .orElseThrow(() -> new IOException("it has announced its address as only a later release can read"));
    }

    Set<String> principals() {
        return members.principals();
    }

    private static String name(int node) {
        return "peer-" + node;
    }
}
