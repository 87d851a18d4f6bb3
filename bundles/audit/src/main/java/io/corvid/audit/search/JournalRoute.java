package io.corvid.audit.search;

import com.fasterxml.jackson.core.JacksonException;
import io.corvid.api.http.HttpRequest;
import io.corvid.api.http.HttpResponse;
import io.corvid.api.http.HttpRoute;
import io.corvid.api.node.Node;
import io.corvid.audit.journal.AuditDirectory;
import java.io.IOException;
import java.time.DateTimeException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Answers another node's search. */
@Component(property = {HttpRoute.PATH + "=" + JournalRoute.SEARCH, HttpRoute.PEERS + "=true"})
public final class JournalRoute implements HttpRoute {
    static final String SEARCH = "/v1/audit/search";

    private final AuditDirectory journal;

    @Activate
    public JournalRoute(@Reference Node node) {
        journal = AuditDirectory.under(node.dataDirectory());
    }

    @Override
    public HttpResponse handle(HttpRequest request) throws IOException {
        try {
            Page page = Page.read(journal, Page.JSON.readValue(request.body(), Page.Request.class));
            return HttpResponse.of(200, "application/json", Page.JSON.writeValueAsBytes(page));
        } catch (JacksonException | DateTimeException e) {
            return HttpResponse.text(400, "That is no search.\n");
        }
    }
}
