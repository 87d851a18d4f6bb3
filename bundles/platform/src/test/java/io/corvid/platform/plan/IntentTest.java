package io.corvid.platform.plan;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.api.command.CommandException;
import io.corvid.boot.BundleJar;
import io.corvid.boot.Feature;
import io.corvid.platform.config.Key;
import io.corvid.platform.config.Settings;
import io.corvid.platform.plan.Candidate.Origin;
import io.corvid.platform.plan.Changes.Installed;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.osgi.framework.Version;

class IntentTest {
    private final Catalog catalog = new Catalog(
            Map.of(
                    "core", new Feature("core", "", List.of("x.api"), List.of()),
                    "base", new Feature("base", "", List.of("x.api", "x.http"), List.of()),
                    "broker", new Feature("broker", "", List.of("x.api", "x.broker", "x.kafka.runtime"), List.of()),
                    "mirror", new Feature("mirror", "", List.of("x.kafka.runtime", "x.mirror"), List.of())),
            Stream.of("x.api", "x.http", "x.broker", "x.kafka.runtime", "x.mirror")
                    .collect(toMap(name -> name, name -> candidate(name, "1.0", Origin.BUILT_IN))),
            Map.of("acme.broker", candidate("acme.broker", "1.0", Origin.PLUGINS)),
            Map.of());
    private final Intent fresh = new Intent(catalog, Settings.NONE, Changes.NONE);

    private static Candidate candidate(String name, String version, Origin origin) {
        return new Candidate(
                new BundleJar(name, new Version(version), Path.of(name + version + origin)),
                origin,
                List.of(),
                name.contains("guard"),
                name.contains("safe"));
    }

    @Test
    void theBaseStartsFirstThenFeaturesThenPlugins() throws CommandException {
        Plan plan = fresh.plan();

        assertThat(plan.bundles().keySet()).containsExactly("x.http", "x.broker", "x.kafka.runtime", "acme.broker");
        assertThat(plan.requires("x.broker")).isTrue();
        assertThat(plan.requires("acme.broker")).isFalse();
    }

    @Test
    void aFeatureTurnsItsSwitchesOnWhileItIsInstalled() throws CommandException {
        Candidate declaring = new Candidate(
                candidate("x.broker", "1.0", Origin.BUILT_IN).jar(),
                Origin.BUILT_IN,
                List.of(new Key("corvid.fast", "x.engine", List.of())),
                false,
                false);
        Map<String, Feature> features = new HashMap<>(catalog.features());
        features.put("fast", new Feature("fast", "", List.of("x.broker"), List.of("corvid.fast")));
        Map<String, Candidate> builtIn = new HashMap<>(catalog.builtIn());
        builtIn.put("x.broker", declaring);
        Intent without = new Intent(new Catalog(features, builtIn, Map.of(), Map.of()), Settings.NONE, Changes.NONE);

        Intent with = without.withFeature("fast", true);

        assertThat(with.plan().configurations()).containsEntry("x.engine", Map.of("corvid.fast", "true"));
        assertThat(with.withFeature("fast", false).plan().configurations()).doesNotContainKey("x.engine");
    }

    @Test
    void aBundleThatTwoFeaturesShareStaysWhileOneNeedsIt() throws CommandException {
        Plan both = fresh.withFeature("Mirror", true).plan();
        Plan mirrorOnly =
                fresh.withFeature("mirror", true).withFeature("broker", false).plan();

        assertThat(both.bundlesNotIn(mirrorOnly)).containsExactly("x.broker");
    }

    @Test
    void aFeatureThatIsBackAsConfiguredFollowsTheFileAgain() throws CommandException {
        assertThat(fresh.withFeature("broker", false)
                        .withFeature("broker", true)
                        .changes())
                .isEqualTo(Changes.NONE);
    }

    @Test
    void settingTheListOfFeaturesOverridesSingleChanges() throws CommandException {
        Intent next = fresh.withFeature("mirror", true).withSetting("corvid.features", "broker");

        assertThat(next.plan().features()).containsExactly("broker");
    }

    @Test
    void aReplacementChangesOnlyItsOwnBundle() throws CommandException {
        Intent next = fresh.withBundle(candidate("x.broker", "0.9", Origin.INSTALLED));

        assertThat(next.plan().bundlesNotIn(fresh.plan())).containsExactly("x.broker");
        assertThat(next.changes().bundles().get("x.broker").replaced()).isEqualTo("1.0.0");
    }

    @Test
    void anAuthorizerIsRequiredUntilItIsUninstalledAlsoIfItsJarIsGone() throws CommandException {
        Intent installed = fresh.withBundle(candidate("acme.guard", "1.0", Origin.INSTALLED))
                .rememberingAuthorizers(Set.of());
        Intent jarGone = new Intent(catalog, Settings.NONE, installed.changes());

        assertThat(jarGone.plan().authorizers()).containsExactly("acme.guard");
        assertThat(jarGone.withoutBundle(jarGone.bundleNamed("guard")).plan().authorizers())
                .isEmpty();
    }

    @Test
    void aPluginThatPublishesAnAuthorizerWithoutDeclaringItIsRequiredToo() throws CommandException {
        assertThat(fresh.rememberingAuthorizers(Set.of("acme.broker", "x.broker"))
                        .plan()
                        .authorizers())
                .containsExactly("acme.broker");
    }

    @Test
    void theSettingRequiresAuthorizersByTheirShortNamesAndAlsoAbsentOnes() throws CommandException {
        assertThat(fresh.withSetting("corvid.authorizers", " Acme.Broker , absent,")
                        .plan()
                        .authorizers())
                .containsExactly("absent", "acme.broker");
    }

    @Test
    void aShortNameMustFitOneBundle() throws CommandException {
        assertThat(fresh.bundleNamed("Kafka-Runtime")).isEqualTo("x.kafka.runtime");
        assertThatThrownBy(() -> fresh.bundleNamed("untime")).hasMessageContaining("No bundle");
    }

    @ParameterizedTest
    @CsvSource({
        "1.0, 1.0.1, 1.0, false", // A hot fix outlives restarts,
        "1.0, 1.0.1, 1.0.1, true", // until a release has it,
        "1.0, 1.0.1, 1.1, true",
        "1.0, 2.0, 1.1, false", // but not an upgrade that is still older.
        "1.1, 1.0, 1.1, false", // A deliberate downgrade stays,
        "1.1, 1.0, 1.2, true", // until the next upgrade.
        ", 1.0, 1.0, true" // A plugin has become built in.
    })
    void anUpgradeSupersedesAReplacement(String replaced, String own, String shipped, boolean superseded) {
        assertThat(new Installed("a.jar", replaced).isSupersededBy(new Version(shipped), new Version(own)))
                .isEqualTo(superseded);
    }
}
