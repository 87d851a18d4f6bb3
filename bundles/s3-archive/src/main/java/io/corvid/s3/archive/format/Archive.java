package io.corvid.s3.archive.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corvid.s3.Bucket;
import io.corvid.s3.BucketException;
import io.corvid.transfer.journal.Shelf;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** One archive in a bucket. It is thread-safe. */
public record Archive(Bucket bucket, String name) {
    public static final String ROOT = "archives/";
    public static final Pattern NAME = Pattern.compile("[A-Za-z0-9][\\w.-]{0,99}");

    private static final String SURVEY = "survey";

    /** An object in a listing. */
    public record Stored(Piece piece, long size) {}

    /** Throws an {@link IllegalArgumentException} with a message for the user. */
    public Archive {
        if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException("\"" + name + "\" is no name for an archive. Use up to 100 letters, "
                    + "digits, dots, dashes and underscores, and begin with a letter or a digit");
        }
    }

    private String key(String object) {
        return ROOT + name + "/" + object;
    }

    public String address() {
        return bucket.address(key(""));
    }

    public String address(Log log) {
        return bucket.address(key(log.folder()));
    }

    public String address(Log log, Piece piece) {
        return address(log) + piece.name();
    }

    private byte[] open(String object, byte[] bytes) throws BucketException {
        return Envelope.open(object, bytes, bucket.address(key(object)));
    }

    public Optional<Survey> survey() throws IOException {
        try {
            return Optional.of(Survey.parse(open(SURVEY, bucket.get(key(SURVEY))))
                    .orElseThrow(() -> BucketException.damaged(bucket.address(key(SURVEY)), "it is no survey")));
        } catch (BucketException e) {
            if (e.is(BucketException.Kind.MISSING)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    public Survey requireSurvey() throws IOException {
        Optional<Survey> survey = survey();
        if (survey.isPresent()) {
            return survey.get();
        }
        List<String> names = bucket.folders(ROOT);
        throw new BucketException(
                BucketException.Kind.MISSING,
                bucket.address(key(SURVEY)) + " is missing"
                        + (names.contains(name)
                                ? ""
                                : ": there is no archive " + name + ". "
                                        + (names.isEmpty()
                                                ? "Check corvid.s3.bucket and corvid.s3.prefix"
                                                : "The bucket has " + String.join(", ", names))));
    }

    public void write(Survey survey) throws IOException {
        bucket.put(key(SURVEY), pack(survey));
    }

    /** Returns the survey that is stored then, which is another writer's if that was quicker. */
    public Survey begin(Survey first) throws IOException {
        bucket.putIfAbsent(key(SURVEY), pack(first));
        return requireSurvey();
    }

    private static byte[] pack(Survey survey) throws IOException {
        return Envelope.wrap(SURVEY, Shelf.JSON.writeValueAsBytes(survey));
    }

    /** The bytes of an object of records. */
    public static byte[] pack(Log log, Piece piece, List<Item> items) {
        return Envelope.wrap(log.folder() + piece.name(), out -> Items.write(items, out));
    }

    /** The bytes of a gap's object. */
    public static byte[] pack(Log log, Piece gap, String why) {
        return Envelope.wrap(log.folder() + gap.name(), why.getBytes(UTF_8));
    }

    public void put(Log log, Piece piece, byte[] packed) throws IOException {
        bucket.put(key(log.folder() + piece.name()), packed);
    }

    public byte[] get(Log log, Piece piece) throws IOException {
        return bucket.get(key(log.folder() + piece.name()));
    }

    public List<Item> unpack(Log log, Piece piece, byte[] packed) throws IOException {
        return Envelope.open(
                log.folder() + piece.name(), packed, address(log, piece), in -> Items.read(in, piece.count()));
    }

    public List<Item> read(Log log, Piece piece) throws IOException {
        return unpack(log, piece, get(log, piece));
    }

    /** A clause that says why the gap is there. */
    public String reasonFor(Log log, Piece gap) throws IOException {
        return new String(open(log.folder() + gap.name(), get(log, gap)), UTF_8);
    }

    /** Where the partition's objects first break off, given that they reach an offset. */
    public long endOf(Log log, long reached) throws IOException {
        long end = reached;
        for (Piece piece : from(log, reached)) {
            end = piece.from() <= end ? Math.max(end, piece.to()) : end;
        }
        return end;
    }

    /** The partition's objects that begin at the offset or later, in order. */
    public List<Piece> from(Log log, long offset) throws IOException {
        List<Piece> pieces = new ArrayList<>();
        String folder = key(log.folder());
        bucket.list(
                folder,
                Piece.padded(offset),
                page -> page.forEach(item ->
                        Piece.parse(item.key().substring(folder.length())).ifPresent(pieces::add)));
        return pieces;
    }

    /** One topic's objects, by partition. */
    public Map<Integer, List<Stored>> list(String topic, String topicId) throws IOException {
        Map<Integer, List<Stored>> found = new HashMap<>();
        String folder = key(Log.folderOf(topic, topicId));
        bucket.list(
                folder,
                "",
                page -> page.forEach(item -> {
                    String[] path = item.key().substring(folder.length()).split("/", -1);
                    if (path.length == 2 && path[0].matches("\\d{1,9}")) {
                        Piece.parse(path[1])
                                .ifPresent(piece -> found.computeIfAbsent(
                                                Integer.valueOf(path[0]), partition -> new ArrayList<>())
                                        .add(new Stored(piece, item.size())));
                    }
                }));
        return found;
    }
}
