package io.corvid.broker.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toMap;
import static scala.jdk.javaapi.CollectionConverters.asJava;
import static scala.jdk.javaapi.CollectionConverters.asScala;

import io.corvid.api.audit.Act;
import io.corvid.api.audit.AuditLog;
import io.corvid.api.audit.Outcome;
import io.corvid.credentials.event.EventType;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import kafka.server.AutoTopicCreationManager;
import kafka.server.ControllerMutationQuota;
import org.apache.kafka.common.internals.Topic;
import org.apache.kafka.common.message.MetadataResponseData.MetadataResponseTopic;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.RequestContext;
import scala.Option;
import scala.collection.Seq;

/** In ZooKeeper mode a broker makes a topic that a client asks about with no request that the audit would see. */
record AuditedCreation(AutoTopicCreationManager kafka, ZooKeeperRole role, Oversight oversight, AuditLog audit)
        implements AutoTopicCreationManager {
    @Override
    public Seq<MetadataResponseTopic> createTopics(
            scala.collection.Set<String> topics, ControllerMutationQuota quota, Option<RequestContext> request) {
        List<Act> acts = role.canForward()
                ? List.of()
                : asJava(topics).stream()
                        .filter(topic ->
                                Topic.isValid(topic) && !role.zkClient().topicExists(topic))
                        .map(topic -> sign(EventType.TOPIC_CREATE.on(topic), request))
                        .toList();
        if (acts.isEmpty()) {
            return kafka.createTopics(topics, quota, request);
        }
        AuditLog.Entry entry;
        try {
            entry = (acts.stream().map(Act::subject).allMatch(Topic::isInternal)
                            ? audit.beginEssential(acts)
                            : audit.begin(acts))
                    .join();
        } catch (CompletionException journalIsFull) {
            return asScala(asJava(topics).stream()
                    .map(topic -> new MetadataResponseTopic()
                            .setName(topic)
                            .setErrorCode(Errors.UNKNOWN_TOPIC_OR_PARTITION.code()))
                    .toList());
        }
        Seq<MetadataResponseTopic> results = kafka.createTopics(topics, quota, request);
        Map<String, Errors> errors = asJava(results).stream()
                .collect(toMap(MetadataResponseTopic::name, topic -> Errors.forCode(topic.errorCode())));
        Map<Boolean, List<Act>> byExistence =
                acts.stream().collect(partitioningBy(act -> role.zkClient().topicExists(act.subject())));
        // A client asks again and again for a topic that cannot be made.
        requireNonNull(byExistence.get(false))
                .forEach(act -> audit.summarise(act.ended(
                        Outcome.FAILURE,
                        errors.getOrDefault(act.subject(), Errors.UNKNOWN_SERVER_ERROR)
                                .name())));
        entry.finish(requireNonNull(byExistence.get(true)).stream()
                        .map(act -> act.ended(Outcome.SUCCESS, null))
                        .toList())
                .join();
        return results;
    }

    private Act sign(Act act, Option<RequestContext> request) {
        return request.isDefined()
                ? oversight.witness().sign(act, request.get())
                : oversight.witness().sign(act, AuditLog.NODE, "broker");
    }
}
