package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Certificates;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Ports;
import io.corvid.itests.support.S3;
import io.corvid.itests.support.S3Proxy;
import io.corvid.itests.support.S3Proxy.Fault;
import io.corvid.itests.support.S3Proxy.Request;
import io.corvid.itests.support.Seaweed;
import io.corvid.itests.support.SteadyLoad;
import io.corvid.itests.support.TieredTopic;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The bucket's settings, right and wrong, and the feature's coming and going. */
@Tag("slow")
class TieredSettingsIT {
    @Test
    void aMissingOrMalformedSettingStopsTheStart() {
        try (S3 s3 = new S3();
                Node node = TieredTopic.tiering(new Node(), s3)) {
            node.properties().remove("corvid.s3.bucket");
            node.startAndFail().assertFailedWith("corvid.s3.bucket is not set");

            s3.configure(node)
                    .set("corvid.s3.endpoint", "127.0.0.1:" + s3.proxy().port());
            node.startAndFail().assertFailedWith("corvid.s3.endpoint is no address of a server");
        }
    }

    @Test
    void aWrongSettingIsNamedAtTheStartWhileTheBrokerServesAndALaterOneIsRolledBack() {
        try (S3 s3 = new S3();
                Node node = TieredTopic.tiering(new Node(), s3).set("corvid.s3.bucket", "absent")) {
            node.launch();

            String named = "has no bucket absent. Create it, or mend corvid.s3.bucket";
            Poll.eventually()
                    .untilAsserted(() -> assertThat(node.process().output()).contains(named));
            node.awaitStatus(named);
            node.clients().assertServed();

            node.cli("config", "set", "corvid.s3.bucket=" + Seaweed.BUCKET).assertSucceeded();
            node.cli("config", "set", "corvid.s3.access.key=stranger")
                    .assertFailedWith("does not know the access key. Check corvid.s3.access.key", "rolled back");
            new TieredTopic(node.clients(), s3).send(1).moveToS3().assertWhole();
        }
    }

    @Test
    void aChangeOfPrefixThatIsRolledBackInTheMiddleOfACopyLosesNothing() {
        try (S3 s3 = new S3();
                Node node = TieredTopic.tiering(new Node(), s3).start()) {
            TieredTopic topic = TieredTopic.ofOneSegment(node.clients(), s3).send(1);
            Predicate<Request> astray = request -> request.target().contains("/astray/");
            s3.proxy().inject(Fault.HANG, 1, topic::isTargetOf);
            s3.proxy().deny(astray.and(request -> request.method().equals("GET")));
            topic.dropLocalCopy();
            Poll.eventually().until(() -> s3.proxy().injected() > 0);

            node.cli("config", "set", "corvid.s3.prefix=" + s3.prefix() + "astray")
                    .assertFailedWith("denies s3:", "rolled back");

            topic.awaitOnlyRemote().assertWhole();
            assertThat(s3.keys("astray/")).isEmpty();
        }
    }

    private static void assertNamedAtStart(S3 s3, Map<String, String> wrong, String... parts) {
        try (Node node = TieredTopic.tiering(new Node(), s3)) {
            wrong.forEach(node::set);
            node.launch();
            Poll.eventually()
                    .untilAsserted(() -> assertThat(node.process().output()).contains(parts));
            node.awaitStatus(parts);
            assertThat(node.process().output()).doesNotContain("\tat ", Seaweed.OWNER.secretKey());
        }
    }

    @Test
    void aWrongEndpointKeyPermissionOrAuthorityIsNamedAtTheStart() {
        try (S3 s3 = new S3();
                S3 secure = new S3(new S3Proxy(Certificates.SERVER))) {
            String nowhere = "http://127.0.0.1:" + Ports.free();
            assertNamedAtStart(
                    s3, Map.of("corvid.s3.endpoint", nowhere), "corvid.s3.endpoint " + nowhere + " does not answer");
            assertNamedAtStart(s3, Map.of("corvid.s3.secret.key", "guessed"), "Check corvid.s3.secret.key");
            assertNamedAtStart(s3, s3.readOnlySettings(), "denies s3:", "Grant it");
            assertNamedAtStart(
                    s3,
                    Map.of("corvid.s3.access.key", "", "corvid.s3.secret.key", ""),
                    "the AWS SDK finds no credentials");
            assertNamedAtStart(secure, Map.of(), "is not trusted", "Check corvid.s3.truststore.location");
        }
    }

    @Test
    void eachPermissionThatIsLackingIsNamed() {
        Map<String, String> requestsByPermission = Map.of(
                "s3:ListBucket", "GET .*list-type=2.*",
                "s3:ListBucketMultipartUploads", "GET .*\\?uploads.*",
                "s3:GetObject", "GET [^?]*",
                "s3:PutObject", "PUT .*",
                "s3:DeleteObject", "POST .*\\?delete",
                "s3:AbortMultipartUpload", "DELETE .*uploadId.*");
        try (S3 s3 = new S3();
                Node node = TieredTopic.tiering(new Node(), s3).start()) {
            requestsByPermission.forEach((permission, pattern) -> {
                s3.proxy().deny(request -> (request.method() + " " + request.target()).matches(pattern));
                node.cli("config", "set", "corvid.s3.timeout.ms=20000")
                        .assertFailedWith("denies " + permission + " on s3://corvid/" + s3.prefix());
                s3.proxy().heal();
                Poll.eventually().until(() -> node.http("/health/ready").statusCode() == 200);
            });
            assertThat(s3.keys("")).isEmpty();
        }
    }

    @Test
    void itWorksWithAnAuthorityOfItsOwnEncryptionAndKeysFromTheEnvironment() {
        try (S3 s3 = new S3(new S3Proxy(Certificates.SERVER));
                Node node = TieredTopic.tiering(new Node(), s3)
                        .set("corvid.s3.truststore.location", Certificates.AUTHORITY.certificateFile())
                        .set("corvid.s3.encryption", "AES256")
                        .withEnvironment("AWS_ACCESS_KEY_ID", Seaweed.OWNER.accessKey())
                        .withEnvironment("AWS_SECRET_ACCESS_KEY", Seaweed.OWNER.secretKey())) {
            node.properties().remove("corvid.s3.access.key").remove("corvid.s3.secret.key");
            node.start();

            for (int megabytes : List.of(1, 10)) {
                TieredTopic.ofOneSegment(node.clients(), s3)
                        .send(megabytes)
                        .moveToS3()
                        .assertWhole();
            }

            List<Request> creations = s3.proxy().requests().stream()
                    .filter(request ->
                            (request.method() + request.target()).matches("(PUT.*|POST.*)segment(\\?uploads)?"))
                    .toList();
            assertThat(creations)
                    .hasSize(2)
                    .allSatisfy(request ->
                            assertThat(request.headers()).containsEntry("x-amz-server-side-encryption", "AES256"));
        }
    }

    private static long engineStarts(Node node) {
        return node.log("server.log")
                .lines()
                .filter(line -> line.contains("Transition from STARTING to STARTED") && line.contains("BrokerServer"))
                .count();
    }

    @Test
    void theFeatureIsInstalledOnALiveNodeAndLeavesOnlyOnceNoTopicNeedsIt() {
        try (S3 s3 = new S3();
                Node node = TieredTopic.hurried(new Node(), s3).start()) {
            s3.proxy().setDown(true);
            node.cli("feature", "install", "s3-tiered").assertFailedWith("does not answer", "rolled back");
            s3.proxy().heal();
            node.clients().assertServed();

            long starts = engineStarts(node);
            SteadyLoad load = new SteadyLoad(node.clients(), node.clients().topic());
            node.cli("feature", "install", "s3-tiered").assertSucceeded();
            load.awaitProgress();
            load.assertNothingLostOrRepeated();
            assertThat(engineStarts(node)).isEqualTo(starts + 1);
            TieredTopic topic = new TieredTopic(node.clients(), s3).send(2).moveToS3();

            node.cli("feature", "uninstall", "s3-tiered")
                    .assertFailedWith("remote.storage.enable=true", "first delete those topics");
            topic.assertWhole();

            topic.delete();
            topic.awaitNoObjects();
            node.cli("feature", "uninstall", "s3-tiered").assertSucceeded();
            node.clients().assertServed();
        }
    }

    @Test
    void aStartWithoutTheFeatureIsRefusedWhileTopicsNeedIt() {
        try (S3 s3 = new S3();
                Node node = TieredTopic.tiering(new Node(), s3).start()) {
            TieredTopic topic = new TieredTopic(node.clients(), s3).send(1).moveToS3();

            node.stop().set("corvid.features", "broker").startAndFail().assertFailedWith("needs the feature s3-tiered");

            TieredTopic.tiering(node, s3).start();
            topic.assertWhole();
        }
    }
}
