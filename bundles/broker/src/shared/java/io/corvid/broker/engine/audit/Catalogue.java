package io.corvid.broker.engine.audit;

import io.corvid.credentials.event.EventType;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.AddRaftVoterRequest;
import org.apache.kafka.common.requests.AlterClientQuotasRequest;
import org.apache.kafka.common.requests.AlterConfigsRequest;
import org.apache.kafka.common.requests.AlterPartitionReassignmentsRequest;
import org.apache.kafka.common.requests.AlterReplicaLogDirsRequest;
import org.apache.kafka.common.requests.AlterUserScramCredentialsRequest;
import org.apache.kafka.common.requests.CreateAclsRequest;
import org.apache.kafka.common.requests.CreateDelegationTokenRequest;
import org.apache.kafka.common.requests.CreatePartitionsRequest;
import org.apache.kafka.common.requests.CreateTopicsRequest;
import org.apache.kafka.common.requests.DeleteAclsRequest;
import org.apache.kafka.common.requests.DeleteGroupsRequest;
import org.apache.kafka.common.requests.DeleteRecordsRequest;
import org.apache.kafka.common.requests.DeleteTopicsRequest;
import org.apache.kafka.common.requests.ElectLeadersRequest;
import org.apache.kafka.common.requests.ExpireDelegationTokenRequest;
import org.apache.kafka.common.requests.IncrementalAlterConfigsRequest;
import org.apache.kafka.common.requests.OffsetDeleteRequest;
import org.apache.kafka.common.requests.RemoveRaftVoterRequest;
import org.apache.kafka.common.requests.RenewDelegationTokenRequest;
import org.apache.kafka.common.requests.UnregisterBrokerRequest;
import org.apache.kafka.common.requests.UpdateFeaturesRequest;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.common.security.token.delegation.TokenInformation;
import org.jspecify.annotations.Nullable;

/** Says of every request that Kafka has whether it is audited, and if not, why. A test keeps it complete. */
final class Catalogue {
    /** What a request's changes are read against. */
    record Scene(Present present, KafkaPrincipal caller, Function<byte[], @Nullable TokenInformation> tokens) {}

    static final Map<ApiKeys, BiFunction<AbstractRequest, Scene, Reading>> CHANGING = withNovelties(Map.ofEntries(
            read(
                    ApiKeys.CREATE_TOPICS,
                    CreateTopicsRequest.class,
                    (request, scene) -> TopicChanges.create(request.data())),
            read(
                    ApiKeys.DELETE_TOPICS,
                    DeleteTopicsRequest.class,
                    (request, scene) -> TopicChanges.delete(request, scene.present())),
            read(
                    ApiKeys.CREATE_PARTITIONS,
                    CreatePartitionsRequest.class,
                    (request, scene) -> TopicChanges.grow(request.data(), scene.present())),
            read(
                    ApiKeys.DELETE_RECORDS,
                    DeleteRecordsRequest.class,
                    (request, scene) -> TopicChanges.deleteRecords(request.data())),
            read(
                    ApiKeys.ALTER_PARTITION_REASSIGNMENTS,
                    AlterPartitionReassignmentsRequest.class,
                    (request, scene) -> TopicChanges.reassign(request.data(), scene.present())),
            read(
                    ApiKeys.ALTER_REPLICA_LOG_DIRS,
                    AlterReplicaLogDirsRequest.class,
                    (request, scene) -> TopicChanges.moveReplicas(request.data())),
            read(
                    ApiKeys.ELECT_LEADERS,
                    ElectLeadersRequest.class,
                    (request, scene) -> TopicChanges.elect(request.data())),
            read(
                    ApiKeys.ALTER_CONFIGS,
                    AlterConfigsRequest.class,
                    (request, scene) -> ConfigChanges.legacy(request.data(), scene.present())),
            read(
                    ApiKeys.INCREMENTAL_ALTER_CONFIGS,
                    IncrementalAlterConfigsRequest.class,
                    (request, scene) -> ConfigChanges.incremental(request.data(), scene.present())),
            read(
                    ApiKeys.ALTER_CLIENT_QUOTAS,
                    AlterClientQuotasRequest.class,
                    (request, scene) -> ConfigChanges.quotas(request, scene.present())),
            read(
                    ApiKeys.CREATE_ACLS,
                    CreateAclsRequest.class,
                    (request, scene) -> SecurityChanges.createAcls(request.data())),
            read(ApiKeys.DELETE_ACLS, DeleteAclsRequest.class, (request, scene) -> SecurityChanges.deleteAcls(request)),
            read(
                    ApiKeys.ALTER_USER_SCRAM_CREDENTIALS,
                    AlterUserScramCredentialsRequest.class,
                    (request, scene) -> SecurityChanges.scram(request.data())),
            read(
                    ApiKeys.CREATE_DELEGATION_TOKEN,
                    CreateDelegationTokenRequest.class,
                    (request, scene) -> SecurityChanges.createToken(request.data(), scene.caller())),
            read(
                    ApiKeys.RENEW_DELEGATION_TOKEN,
                    RenewDelegationTokenRequest.class,
                    (request, scene) -> SecurityChanges.changeToken(
                            EventType.TOKEN_RENEW,
                            scene.tokens().apply(request.data().hmac()),
                            request.data().renewPeriodMs())),
            read(
                    ApiKeys.EXPIRE_DELEGATION_TOKEN,
                    ExpireDelegationTokenRequest.class,
                    (request, scene) -> SecurityChanges.changeToken(
                            EventType.TOKEN_EXPIRE,
                            scene.tokens().apply(request.data().hmac()),
                            request.data().expiryTimePeriodMs())),
            read(
                    ApiKeys.DELETE_GROUPS,
                    DeleteGroupsRequest.class,
                    (request, scene) -> GroupChanges.delete(request.data())),
            read(
                    ApiKeys.OFFSET_DELETE,
                    OffsetDeleteRequest.class,
                    (request, scene) -> GroupChanges.deleteOffsets(request.data())),
            read(
                    ApiKeys.ADD_RAFT_VOTER,
                    AddRaftVoterRequest.class,
                    (request, scene) -> ClusterChanges.addVoter(request.data())),
            read(
                    ApiKeys.REMOVE_RAFT_VOTER,
                    RemoveRaftVoterRequest.class,
                    (request, scene) -> ClusterChanges.removeVoter(request.data())),
            read(
                    ApiKeys.UNREGISTER_BROKER,
                    UnregisterBrokerRequest.class,
                    (request, scene) -> ClusterChanges.unregister(request.data())),
            read(
                    ApiKeys.UPDATE_FEATURES,
                    UpdateFeaturesRequest.class,
                    (request, scene) -> ClusterChanges.features(request.data(), scene.present()))));

    /** A broker answers these itself in part, and forwards the rest. */
    static final Set<ApiKeys> PARTLY_FORWARDED =
            named("ALTER_CONFIGS INCREMENTAL_ALTER_CONFIGS CREATE_DELEGATION_TOKEN "
                    + "RENEW_DELEGATION_TOKEN EXPIRE_DELEGATION_TOKEN");

    /** Too frequent for a wait for the disk. */
    static final Set<ApiKeys> SUMMARISED =
            named("PRODUCE FETCH SHARE_FETCH OFFSET_COMMIT TXN_OFFSET_COMMIT WRITE_TXN_MARKERS");

    static final Map<String, Set<ApiKeys>> EXEMPT = Map.of(
            "It changes nothing. A topic that it creates is the controller's CreateTopics",
            named("""
                    API_VERSIONS METADATA LIST_OFFSETS OFFSET_FETCH OFFSET_FOR_LEADER_EPOCH FIND_COORDINATOR
                    LIST_GROUPS DESCRIBE_GROUPS CONSUMER_GROUP_DESCRIBE SHARE_GROUP_DESCRIBE
                    STREAMS_GROUP_DESCRIBE DESCRIBE_ACLS DESCRIBE_SHARE_GROUP_OFFSETS DESCRIBE_CONFIGS
                    LIST_CONFIG_RESOURCES LIST_CLIENT_METRICS_RESOURCES
                    DESCRIBE_LOG_DIRS DESCRIBE_QUORUM DESCRIBE_DELEGATION_TOKEN
                    LIST_PARTITION_REASSIGNMENTS DESCRIBE_CLIENT_QUOTAS DESCRIBE_CLUSTER
                    DESCRIBE_USER_SCRAM_CREDENTIALS DESCRIBE_PRODUCERS DESCRIBE_TRANSACTIONS LIST_TRANSACTIONS
                    DESCRIBE_TOPIC_PARTITIONS GET_TELEMETRY_SUBSCRIPTIONS PUSH_TELEMETRY SASL_HANDSHAKE
                    SASL_AUTHENTICATE"""),
            "It is an application's ordinary work in a group or a transaction",
            named("""
                    JOIN_GROUP SYNC_GROUP HEARTBEAT LEAVE_GROUP CONSUMER_GROUP_HEARTBEAT SHARE_GROUP_HEARTBEAT
                    STREAMS_GROUP_HEARTBEAT SHARE_ACKNOWLEDGE INIT_PRODUCER_ID ADD_PARTITIONS_TO_TXN
                    ADD_OFFSETS_TO_TXN END_TXN"""),
            "It is the nodes' own traffic",
            named("""
                    VOTE BEGIN_QUORUM_EPOCH END_QUORUM_EPOCH FETCH_SNAPSHOT UPDATE_RAFT_VOTER ALTER_PARTITION
                    BROKER_REGISTRATION BROKER_HEARTBEAT CONTROLLER_REGISTRATION ALLOCATE_PRODUCER_IDS
                    ASSIGN_REPLICAS_TO_DIRS INITIALIZE_SHARE_GROUP_STATE
                    READ_SHARE_GROUP_STATE WRITE_SHARE_GROUP_STATE DELETE_SHARE_GROUP_STATE
                    READ_SHARE_GROUP_STATE_SUMMARY"""),
            "The request inside it is audited",
            named("ENVELOPE"),
            "It is the nodes' own traffic in ZooKeeper mode",
            named("LEADER_AND_ISR STOP_REPLICA UPDATE_METADATA CONTROLLED_SHUTDOWN"));

    private Catalogue() {}

    private static Map<ApiKeys, BiFunction<AbstractRequest, Scene, Reading>> withNovelties(
            Map<ApiKeys, BiFunction<AbstractRequest, Scene, Reading>> common) {
        Map<ApiKeys, BiFunction<AbstractRequest, Scene, Reading>> all = new EnumMap<>(common);
        all.putAll(Novelties.CHANGING);
        return all;
    }

    /** Those of them that this release of Kafka has. */
    private static Set<ApiKeys> named(String names) {
        List<String> wanted = List.of(names.split("\\s+"));
        return Stream.of(ApiKeys.values())
                .filter(api -> wanted.contains(api.name()))
                .collect(Collectors.toCollection(() -> EnumSet.noneOf(ApiKeys.class)));
    }

    static <R extends AbstractRequest> Map.Entry<ApiKeys, BiFunction<AbstractRequest, Scene, Reading>> read(
            ApiKeys key, Class<R> type, BiFunction<R, Scene, Reading> reader) {
        return Map.entry(key, (request, scene) -> reader.apply(type.cast(request), scene));
    }
}
