package io.corvid.authorizer.restricted.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PolicyTest {
    private static final String POLICY = """
            version: 1
            groups:
              team: [User:alice]
            rules:
              one:
                effect: allow
                operations: [read]
                resources: [topic:a]
                groups: [team]
                networks: [10.0.0.0/24]
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            10.0.0.0/24   | 10.0.0.0/33           | line 10: the mask of 10.0.0.0/33 is longer
            10.0.0.0/24   | 10.0.0.5/24           | line 10: 10.0.0.5/24 has bits set beyond
            10.0.0.0/24   | 010.0.0.0/24          | line 10: "010.0.0.0/24" is not a network
            10.0.0.0/24   | office.example        | line 10: "office.example" is not a network
            10.0.0.0/24   | 1:2:3/64              | line 10: "1:2:3/64" is not a network
            [10.0.0.0/24] | []                    | line 10: 'networks' is empty
            networks      | network               | line 10: there is no "network" here
            networks      | groups                | line 10: "groups" is already on line 9
            networks      | valid-until           | line 10: one value is expected
            [team]        | [taem]                | line 9: there is no group "taem"
            [team]        | []                    | line 5: the rule is about nobody
            [read]        | [reed]                | line 7: there is no operation "reed"
            topic:a       | topik:a               | line 8: "topik" is no type
            topic:a       | topic:Платежи         | line 8: "topic:Платежи" can match nothing
            allow         | permit                | line 6: the effect is "permit"
            User:alice    | User:CN=alice,O=Bank  | line 3: "O=Bank" is not a principal
            User:alice    | *                     | line 3: this is not valid YAML
            User:alice    | *admins               | line 3: YAML takes this for an alias
            User:alice    | !a%20 User:alice      | line 3: YAML takes this for a tag
            [User:alice]  | !a%0a [User:alice]    | line 3: YAML takes this for a tag
            User:alice    | [[[[[[[[[x]]]]]]]]]   | line 3: it is nested deeper
            [User:alice]  | User:alice, User:eve  | line 3: "User:alice, User:eve" may be several
            [topic:a]     | group:a, group:b      | line 8: "group:a, group:b" may be several
            User:alice    | "User: alice"         | line 3: "User: alice" has a space after
            topic:a       | "group: a"            | line 8: "group: a" has a space after
            User:alice    | Usr:alice             | line 3: "Usr:alice" does not start with User:
            allow         | ''                    | line 6: the value is missing
            version: 1    | version: 2            | line 1: this release reads 'version: 1' only
            version: 1    | ''                    | line 2: 'version' is missing
            """)
    void aMistakeIsNamedWithItsLine(String right, String wrong, String message) {
        assertThatThrownBy(() -> Policy.parse(POLICY.replace(right, wrong)))
                .isInstanceOf(PolicyException.class)
                .hasMessageStartingWith(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\\x", "\\U", "\\UFFFFFFFF\"\nroles:\n"})
    void anEscapeThatNamesNoCharacterIsAMistakeWithALine(String escape) {
        assertThatThrownBy(() -> Policy.parse(POLICY + "    principals: \"User:" + escape))
                .isInstanceOf(PolicyException.class)
                .hasMessageStartingWith("line 11: this is not valid YAML: an escape");
    }

    @Test
    void aTimeNeedsItsZone() {
        assertThatThrownBy(() -> Policy.parse(POLICY + "    valid-until: 2027-01-31\n"))
                .hasMessageStartingWith("line 11: \"2027-01-31\" is not a time with its zone");
    }

    @Test
    void aFileAsPeopleSaveItMeansTheSame() throws PolicyException {
        String saved = "# Политика\n"
                + POLICY.replace("effect: allow", "Effect: ALLOW")
                        .replace("[read]", "Read")
                        .replace("User:", "user:")
                        .replace("groups: ", "groups:\u00a0")
                        .replace("rules:", "\uFEFFrules:");

        assertThat(Difference.between(Policy.parse(POLICY), Policy.parse(saved.replace("\n", " \t\u00a0\r\n"))))
                .isEmpty();
    }

    @Test
    void aDifferenceSaysWhatComesAndGoes() throws PolicyException {
        Policy next = Policy.parse(POLICY.replace("User:alice", "User:bob") + "fences:\n  f: {topics: a}\n");

        assertThat(Difference.between(Policy.parse(POLICY), next))
                .containsExactly(
                        new Difference("changed", "group", "team", List.of("User:bob"), List.of("User:alice")),
                        new Difference("added", "fence", "f", List.of("topic a"), List.of()));
    }

    @Test
    void aListWithoutItsDashesIsNotOneName() {
        assertThatThrownBy(() -> Policy.parse(POLICY.replace("[User:alice]", "\n    User:alice\n    User:eve")))
                .hasMessageStartingWith("line 3: this value runs over several lines");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"2027-01-31 18:00:00+03:00", "2027-01-31T18:00+0300", "2027-01-31 18:00 +03", "2027-01-31t15:00z"
            })
    void aTimeMayBeWrittenInTheUsualWays(String time) throws PolicyException {
        assertThat(Policy.parse(POLICY + "    valid-until: " + time)
                        .rules()
                        .get("one")
                        .until())
                .isEqualTo("2027-01-31T15:00:00Z");
    }
}
