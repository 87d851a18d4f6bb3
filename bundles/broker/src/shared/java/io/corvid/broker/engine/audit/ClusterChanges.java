package io.corvid.broker.engine.audit;

import io.corvid.api.audit.Act;
import io.corvid.broker.engine.audit.Reading.Change;
import io.corvid.broker.engine.audit.Reading.Result;
import io.corvid.credentials.event.EventType;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.message.AddRaftVoterRequestData;
import org.apache.kafka.common.message.RemoveRaftVoterRequestData;
import org.apache.kafka.common.message.UnregisterBrokerRequestData;
import org.apache.kafka.common.message.UpdateFeaturesRequestData;
import org.apache.kafka.common.requests.UpdateFeaturesResponse;
import org.apache.kafka.common.utils.Utils;

/** Reads the requests that change the quorum, the brokers and Kafka's feature levels. */
final class ClusterChanges {
    private ClusterChanges() {}

    static Reading addVoter(AddRaftVoterRequestData request) {
        List<String> listeners = request.listeners().stream()
                .map(each -> each.name() + "://" + Utils.formatAddress(each.host(), each.port()))
                .toList();
        return one(voter(EventType.QUORUM_ADD, request.voterId(), request.voterDirectoryId())
                .with("listeners", listeners));
    }

    static Reading removeVoter(RemoveRaftVoterRequestData request) {
        return one(voter(EventType.QUORUM_REMOVE, request.voterId(), request.voterDirectoryId()));
    }

    private static Act voter(EventType type, int id, Uuid directory) {
        return type.on(Integer.toString(id)).with("directoryId", directory.toString());
    }

    static Reading unregister(UnregisterBrokerRequestData request) {
        return one(EventType.BROKER_UNREGISTER.on(Integer.toString(request.brokerId())));
    }

    private static Reading one(Act act) {
        return Reading.of(Stream.of(Change.of(act)));
    }

    static Reading features(UpdateFeaturesRequestData request, Present present) {
        Map<String, Short> old = present.features();
        return request.validateOnly()
                ? Reading.nothing()
                : Reading.of(
                        request.featureUpdates().stream()
                                .map(feature -> Change.of(EventType.CLUSTER_FEATURE_ALTER
                                        .on(feature.feature())
                                        .with("old", old.get(feature.feature()))
                                        .with("new", feature.maxVersionLevel()))),
                        UpdateFeaturesResponse.class,
                        response -> response.data().results().stream()
                                .map(feature -> new Result(feature.feature(), feature.errorCode())));
    }
}
