package io.corvid.broker.engine;

import io.corvid.api.audit.AuditLog;
import io.corvid.broker.engine.cluster.InternalSettings;
import io.corvid.broker.engine.metrics.RequestMetrics;
import io.corvid.broker.engine.policy.PolicyServices;
import io.corvid.broker.engine.policy.RefusalLog;
import io.corvid.broker.engine.policy.Screening;
import io.corvid.credentials.guards.Guards;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import kafka.network.RequestChannel.Request;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.DescribeConfigsResponse;
import org.apache.kafka.common.requests.ProduceRequest;
import org.apache.kafka.common.requests.RequestContext;

/** This core's additions to the request path: record policies, their metrics, and the buffers of Netty's requests. */
record RecordChecks(Oversight oversight, Screening screening, RequestMetrics metrics) implements Additions {
    static RecordChecks of(Oversight oversight, PolicyServices policies, AuditLog audit, Metrics kafkas) {
        Screening screening =
                new Screening(oversight.metadata(), policies, new RefusalLog(audit, oversight.witness(), kafkas));
        return new RecordChecks(oversight, screening, new RequestMetrics(screening));
    }

    Role ofBroker(Screening.Broker broker) {
        return new Role() {
            @Override
            public boolean forwards(Request request) {
                return true;
            }

            @Override
            public CompletableFuture<Boolean> screen(Request request) {
                return Checkpoint.body(request) instanceof ProduceRequest produce
                        ? screening.screen(request.context(), produce, request.startTimeNanos(), broker)
                        : Checkpoint.PASS;
            }
        };
    }

    @Override
    public void amend(RequestContext request, AbstractResponse response) {
        screening.explain(request, response);
        if (response instanceof DescribeConfigsResponse settings) {
            GuardsView.fillIn(
                    settings,
                    () -> Guards.of(
                            InternalSettings.in(oversight.metadata().image()),
                            screening.installed(),
                            oversight.gate().authorizers()));
        }
    }

    @Override
    public void unanswered(RequestContext request, Set<Errors> errors) {
        screening.ended(request, errors);
    }

    @Override
    public void handled(Request request) {
        if (request instanceof NettyRequest own) {
            own.handled();
        }
    }

    @Override
    public void parked() {
        metrics.parked();
    }

    @Override
    public void unparked(int requests, boolean inVain) {
        metrics.unparked(requests, inVain);
    }
}
