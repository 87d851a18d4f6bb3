package io.corvid.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.corvid.serde.schema.internal.Answer;
import io.corvid.serde.schema.internal.Reference;
import io.corvid.serde.schema.internal.Requests;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Commands on a schema registry: the local node's, or one at a URL. */
@Command(name = "schema", description = "Register, check and list schemas, and give or refuse consent to them.")
final class SchemaCommand extends Corvid.Group {
    private static final int REFUSED = 1;
    private static final int NOT_ASKED = 3;

    /** The registry's codes for a schema that is invalid or too large. */
    private static final Set<Integer> INVALID = Set.of(42201, 42209, 413);

    private static final String PROPOSAL =
            "The id that register and proposals print, or its first 8 characters or more.";
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    /** A schema to register or to check. */
    static final class Candidate {
        @Parameters(index = "0", paramLabel = "SUBJECT")
        String subject = "";

        @Parameters(index = "1", paramLabel = "FILE", description = "The schema, in UTF-8 and of 2 MB at most.")
        Path file = Path.of("");

        @Option(
                names = "--type",
                paramLabel = "avro|json",
                description = "The schema's language. Default: Avro for .avsc, and otherwise by the content. A file"
                        + " that could be either needs the option.")
        @Nullable
        String type;

        @Option(
                names = "--reference",
                paramLabel = "NAME=SUBJECT:VERSION",
                description = "A registered schema that this one uses, once for each. NAME is Avro's full name, or "
                        + "the $ref. VERSION may be latest.")
        List<String> references = new ArrayList<>();

        @Option(names = "--normalize", description = "Disregard differences of spelling, such as the order of keys.")
        boolean normalize;
    }

    /** Schemas are UTF-8 whatever the locale is. */
    private final PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);

    @Mixin
    private final RemoteRegistry remote = new RemoteRegistry();

    @Spec
    private @Nullable CommandSpec spec;

    @Command(
            description = "Register a schema, and print its version and id. If the subject has consumers, "
                    + "propose it, and fail until all have approved.")
    void register(@Mixin Candidate candidate, @Mixin Format format) {
        String body;
        try {
            body = body(candidate);
        } catch (SchemaFile.Invalid e) {
            throw new Failure(invalid(candidate, e.getMessage()), e);
        }
        Answer answer =
                link().send("POST", subject(candidate.subject) + "/versions?normalize=" + candidate.normalize, body);
        JsonNode reply = answer.json();
        if (answer.status() == 409 && format.json) {
            out.println(SafeText.json(reply));
        }
        if (answer.status() == 409 && reply.has("differences")) {
            throw new Failure(Stream.concat(
                            Stream.of(candidate.file + " is not compatible with " + candidate.subject + "."),
                            SchemaReport.differences(reply).stream())
                    .map(SafeText::line)
                    .collect(Collectors.joining("\n")));
        }
        String id = accepted(answer, "id").get("id").asText();
        String version =
                reply.has("version") ? "version " + reply.get("version").asText() + " of " : "in ";
        show(format, reply, List.of(candidate.file + " is " + version + candidate.subject + ", with id " + id + "."));
    }

    @Command(
            description = "Say whether a subject would take a schema, or which field breaks which rule against "
                    + "which version. It changes nothing. Exits with 0 if it would, with 1 if the schema is"
                    + " incompatible or invalid, and with 3 if the registry could not be asked.")
    int check(@Mixin Candidate candidate, @Mixin Format format) {
        try {
            return verdict(candidate, format);
        } catch (SchemaFile.Invalid e) {
            String message = invalid(candidate, e.getMessage());
            ObjectNode verdict = NODES.objectNode().put("is_compatible", false);
            verdict.putArray("messages").add(message);
            show(format, verdict, List.of(message));
            return REFUSED;
        } catch (Failure e) {
            System.err.println("corvid: " + e.getMessage());
            return NOT_ASKED;
        }
    }

    private int verdict(Candidate candidate, Format format) throws SchemaFile.Invalid {
        String body = body(candidate);
        String versions = subject(candidate.subject) + "/versions";
        RegistryLink registry = link();
        Answer answer = registry.send(
                "POST", "/compatibility" + versions + "?verbose=true&normalize=" + candidate.normalize, body);
        if (INVALID.contains(answer.errorCode())) {
            throw new SchemaFile.Invalid(answer.reason());
        }
        JsonNode verdict = accepted(answer, "is_compatible");
        boolean compatible = verdict.get("is_compatible").asBoolean();
        List<String> lines =
                new ArrayList<>(SchemaReport.verdict(candidate.file.toString(), candidate.subject, verdict));
        // Otherwise a misspelt subject would pass for ever, unnoticed.
        if (compatible && !format.json && registry.get(versions).status() == 404) {
            lines.add("That subject has no version yet, so there was nothing to compare.");
        }
        show(format, verdict, lines);
        return compatible ? 0 : REFUSED;
    }

    @Command(description = "List the subjects, or the versions of one.")
    void list(@Parameters(paramLabel = "SUBJECT", arity = "0..1") @Nullable String subject, @Mixin Format format) {
        RegistryLink registry = link();
        if (subject == null) {
            JsonNode subjects = accepted(registry.get("/subjects"));
            show(format, subjects, SchemaReport.texts(subjects));
            return;
        }
        String path = subject(subject) + "/versions";
        ArrayNode versions = NODES.arrayNode();
        accepted(registry.get(path))
                .forEach(number -> versions.add(accepted(registry.get(path + "/" + number.asInt()))));
        show(format, versions, SchemaReport.versions(versions));
    }

    @Command(description = "Show or replace the principals who must approve each new version of a subject.")
    void consumers(
            @Parameters(index = "0", paramLabel = "SUBJECT") String subject,
            @Parameters(index = "1..*", paramLabel = "PRINCIPAL", description = "Such as User:billing.") @Nullable
                    List<String> principals,
            @Option(names = "--clear", description = "Ask for nobody's consent any more.") boolean clear,
            @Mixin Format format) {
        String path = subject(subject) + "/consumers";
        if (clear && principals != null) {
            throw misuse("Give principals or --clear, not both");
        }
        if (clear) {
            show(format, accepted(link().send("DELETE", path, "")), List.of(subject + " has no consumers now."));
            return;
        }
        ObjectNode named = NODES.objectNode();
        requireNonNullElse(principals, List.<String>of())
                .forEach(each -> named.withArrayProperty("consumers").add(each.strip()));
        JsonNode reply = accepted(named.isEmpty() ? link().get(path) : link().send("PUT", path, named.toString()));
        List<String> lines = SchemaReport.texts(reply.path("consumers"));
        show(format, reply, lines.isEmpty() ? List.of(subject + " has no consumers.") : lines);
    }

    @Command(description = "List the schemas that wait for consent, and for whose. --json has their texts.")
    void proposals(@Parameters(paramLabel = "SUBJECT", arity = "0..1") @Nullable String subject, @Mixin Format format) {
        JsonNode proposals = accepted(link().get((subject == null ? "" : subject(subject)) + "/proposals"));
        show(format, proposals, SchemaReport.proposals(proposals));
    }

    @Command(
            description = "Approve a proposal, as a consumer who has logged in with --url. After the last "
                    + "approval, register succeeds.")
    void approve(
            @Parameters(paramLabel = "SUBJECT") String subject,
            @Parameters(paramLabel = "PROPOSAL", description = PROPOSAL) String proposal,
            @Mixin Format format) {
        JsonNode reply = accepted(link().send("POST", proposal(subject, proposal) + "/approve", "{}"));
        show(format, reply, SchemaReport.standing(reply));
    }

    @Command(description = "Reject a proposal, as a consumer who has logged in with --url.")
    void reject(
            @Parameters(paramLabel = "SUBJECT") String subject,
            @Parameters(paramLabel = "PROPOSAL", description = PROPOSAL) String proposal,
            @Option(
                            names = "--reason",
                            paramLabel = "TEXT",
                            required = true,
                            description = "Why, for the proposer to read.")
                    String reason,
            @Mixin Format format) {
        String body = NODES.objectNode().put("reason", reason).toString();
        JsonNode reply = accepted(link().send("POST", proposal(subject, proposal) + "/reject", body));
        show(format, reply, SchemaReport.standing(reply));
    }

    @Command(description = "Take a proposal back.")
    void withdraw(
            @Parameters(paramLabel = "SUBJECT") String subject,
            @Parameters(paramLabel = "PROPOSAL", description = PROPOSAL) String proposal,
            @Mixin Format format) {
        JsonNode reply = accepted(link().send("DELETE", proposal(subject, proposal), ""));
        show(format, reply, List.of(SchemaReport.name(reply) + " is withdrawn."));
    }

    private String body(Candidate candidate) throws SchemaFile.Invalid {
        List<Reference> references = fromOptions(
                () -> candidate.references.stream().map(Reference::parse).toList());
        if (candidate.type != null && !candidate.type.matches("(?i)avro|json")) {
            throw misuse("--type is avro or json, not " + candidate.type);
        }
        SchemaFile file = SchemaFile.read(candidate.file);
        String type = candidate.type != null
                ? candidate.type.toUpperCase(Locale.ROOT)
                : file.language()
                        .orElseThrow(() -> misuse(
                                candidate.file + " could be Avro or JSON Schema. Add --type avro or --type json"))
                        .name();
        return Requests.schema(type, file.text(), references);
    }

    private static String invalid(Candidate candidate, @Nullable String reason) {
        return SafeText.line(candidate.file + " is not a valid schema: " + reason + ".");
    }

    private RegistryLink link() {
        return fromOptions(remote::link).orElseGet(() -> RegistryLink.through(target().node()));
    }

    private String subject(String name) {
        return "/subjects/" + segment("SUBJECT", name);
    }

    private String proposal(String subject, String proposal) {
        return subject(subject) + "/proposals/" + segment("PROPOSAL", proposal.strip());
    }

    /** An empty one, as from an unset variable, would make the path another route's. */
    private String segment(String label, String text) {
        if (text.isBlank()) {
            throw misuse(label + " is empty");
        }
        return Requests.encode(text);
    }

    private static JsonNode accepted(Answer answer, String... fields) {
        if (answer.status() == 401) {
            throw new Failure(
                    "The registry wants a login, or refused this one. Check --user, --keystore or --kerberos.");
        }
        if (!answer.succeeded()) {
            throw new Failure(SafeText.line(answer.reason().replaceAll("\\R", " ")) + ".");
        }
        JsonNode reply = answer.json();
        if (!reply.isContainerNode() || !Stream.of(fields).allMatch(reply::has)) {
            throw new Failure("The answer is not a schema registry's. Check --url.");
        }
        return reply;
    }

    private void show(Format format, JsonNode json, List<String> lines) {
        if (format.json) {
            out.println(SafeText.json(json));
        } else {
            lines.stream().map(SafeText::line).forEach(out::println);
        }
    }

    private <T> T fromOptions(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (IllegalArgumentException e) {
            throw misuse("" + e.getMessage());
        }
    }

    private ParameterException misuse(String message) {
        return new ParameterException(requireNonNull(spec).commandLine(), message + ".");
    }
}
