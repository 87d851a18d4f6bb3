package io.corvid.broker.engine.audit;

import static java.util.Objects.requireNonNullElse;

import io.corvid.api.audit.Act;
import io.corvid.broker.engine.audit.Reading.Change;
import io.corvid.broker.engine.audit.Reading.Result;
import io.corvid.credentials.event.EventType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.message.AlterUserScramCredentialsRequestData;
import org.apache.kafka.common.message.CreateAclsRequestData;
import org.apache.kafka.common.message.CreateDelegationTokenRequestData;
import org.apache.kafka.common.message.DeleteAclsResponseData.DeleteAclsFilterResult;
import org.apache.kafka.common.requests.AlterUserScramCredentialsResponse;
import org.apache.kafka.common.requests.CreateAclsRequest;
import org.apache.kafka.common.requests.CreateAclsResponse;
import org.apache.kafka.common.requests.CreateDelegationTokenResponse;
import org.apache.kafka.common.requests.DeleteAclsRequest;
import org.apache.kafka.common.requests.DeleteAclsResponse;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.common.security.token.delegation.TokenInformation;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** Reads the requests that change ACLs and credentials. Salts, hashes and a token's HMAC stay out. */
final class SecurityChanges {
    private SecurityChanges() {}

    static Reading createAcls(CreateAclsRequestData request) {
        return Reading.of(
                numbered(
                        request.creations(),
                        (index, acl) -> new Change(
                                index,
                                describe(
                                        EventType.ACL_CREATE.on(""),
                                        CreateAclsRequest.aclBinding(acl).toFilter()))),
                CreateAclsResponse.class,
                response -> numbered(response.results(), (index, result) -> new Result(index, result.errorCode())));
    }

    /** A filter becomes one event for each ACL that it deleted. */
    static Reading deleteAcls(DeleteAclsRequest request) {
        return Reading.of(
                numbered(
                        request.filters(),
                        (index, filter) -> new Change(index, describe(EventType.ACL_DELETE.on(""), filter))),
                DeleteAclsResponse.class,
                response -> numbered(response.filterResults(), SecurityChanges::deleted)
                        .flatMap(Function.identity()));
    }

    private static Stream<Result> deleted(int index, DeleteAclsFilterResult filter) {
        if (filter.matchingAcls().isEmpty()) {
            return Stream.of(new Result(index, filter.errorCode(), act -> act.with("matched", 0)));
        }
        return filter.matchingAcls().stream()
                .map(acl -> new Result(
                        index,
                        acl.errorCode(),
                        act -> describe(act, DeleteAclsResponse.aclBinding(acl).toFilter())));
    }

    private static <T, R> Stream<R> numbered(List<T> items, BiFunction<Integer, T, R> mapping) {
        return IntStream.range(0, items.size()).mapToObj(index -> mapping.apply(index, items.get(index)));
    }

    private static Act describe(Act act, AclBindingFilter acl) {
        Map<String, @Nullable Object> rule = new LinkedHashMap<>();
        rule.put("permission", acl.entryFilter().permissionType().name());
        rule.put("principal", acl.entryFilter().principal());
        rule.put("host", acl.entryFilter().host());
        rule.put("operation", acl.entryFilter().operation().name());
        rule.put("resourceType", acl.patternFilter().resourceType().name());
        rule.put("patternType", acl.patternFilter().patternType().name());
        return act.on(requireNonNullElse(acl.patternFilter().name(), "<any>")).with("acl", rule);
    }

    static Reading scram(AlterUserScramCredentialsRequestData request) {
        return Reading.of(
                Stream.concat(
                        request.deletions().stream()
                                .map(user ->
                                        Change.of(credential(EventType.SCRAM_DELETE, user.name(), user.mechanism()))),
                        request.upsertions().stream()
                                .map(user -> Change.of(credential(EventType.SCRAM_ALTER, user.name(), user.mechanism())
                                        .with("iterations", user.iterations())))),
                AlterUserScramCredentialsResponse.class,
                response -> response.data().results().stream()
                        .map(result -> new Result(result.user(), result.errorCode())));
    }

    private static Act credential(EventType type, String user, byte mechanism) {
        return type.on(user)
                .with("mechanism", ScramMechanism.fromType(mechanism).mechanismName());
    }

    /** Its subject is the owner until the token has an id. */
    static Reading createToken(CreateDelegationTokenRequestData request, KafkaPrincipal caller) {
        String owner = Utils.isBlank(request.ownerPrincipalName())
                ? caller.toString()
                : request.ownerPrincipalType() + ":" + request.ownerPrincipalName();
        Act act = EventType.TOKEN_CREATE
                .on(owner)
                .with("owner", owner)
                .with(
                        "renewers",
                        request.renewers().stream()
                                .map(each -> each.principalType() + ":" + each.principalName())
                                .toList());
        return Reading.of(
                Stream.of(Change.of(act)),
                CreateDelegationTokenResponse.class,
                response -> Stream.of(new Result(
                        owner,
                        response.data().errorCode(),
                        asked -> response.hasError()
                                ? asked
                                : asked.on(response.data().tokenId()))));
    }

    static Reading changeToken(EventType type, @Nullable TokenInformation token, long periodMillis) {
        Act act = type.on(token == null ? "<unknown>" : token.tokenId())
                .with("owner", token == null ? null : token.ownerAsString())
                .with("periodMs", periodMillis);
        return Reading.of(Stream.of(Change.of(act)));
    }
}
