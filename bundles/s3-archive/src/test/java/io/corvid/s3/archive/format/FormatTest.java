package io.corvid.s3.archive.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.fuzzing.Budget;
import io.corvid.s3.BucketException;
import io.corvid.transfer.cluster.Range;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormatTest {
    private static final Log LOG = new Log("orders", "ID", 0);
    private static final Piece ONE = new Piece(0, 1, 1, 0, Piece.Kind.RECORDS);
    private static final String SURVEY = """
            {"id":"A","cluster":"C","pattern":".*","time":5,"topics":[{"name":"orders","id":"ID","firstSeen":1,\
            "state":"DELETED","replicas":3,"settings":{"retention.ms":"-1"},"policies":"schema",\
            "partitions":[{"begin":1,"archived":2,"end":3}],"groups":{"g":{"0":{"offset":2,"metadata":""}}},\
            "lastAcls":[]}],\
            "acls":[{"permission":"ALLOW","principal":"User:a","host":"*","operation":"READ","type":"TOPIC",\
            "pattern":"LITERAL","name":"orders"}],"registry":{"topic":"_schemas","id":"S","archived":9},\
            "omissions":[]}""";

    private final MemoryBucket bucket = new MemoryBucket();
    private final Archive archive = new Archive(bucket, "a");

    private static byte[] bytes(Random random) {
        byte[] bytes = new byte[random.nextInt(3) * random.nextInt(100)];
        random.nextBytes(bytes);
        return random.nextInt(5) == 0 ? null : bytes;
    }

    private static List<Item> items(Random random) {
        return IntStream.range(0, random.nextInt(30))
                .mapToObj(offset -> new Item(
                        offset,
                        random.nextLong(-1, Long.MAX_VALUE),
                        bytes(random),
                        bytes(random),
                        Stream.<Header>generate(() -> new RecordHeader("ключ-" + random.nextInt(2), bytes(random)))
                                .limit(random.nextInt(4))
                                .toList()))
                .toList();
    }

    @Property(seed = "7", tries = 300)
    void anyRecordsComeBackAndAnyChangeOfTheirObjectIsNoticed(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        List<Item> items = items(random);
        Piece piece = Piece.of(0, 30, items);
        byte[] packed = Archive.pack(LOG, piece, items);

        assertThat(Piece.parse(piece.name())).contains(piece);
        assertThat(archive.unpack(LOG, piece, packed))
                .usingRecursiveComparison()
                .isEqualTo(items);

        byte[] cut = Arrays.copyOf(packed, random.nextInt(packed.length));
        assertThatThrownBy(() -> archive.unpack(LOG, piece, cut)).hasMessageContaining(piece.name() + " is damaged");
        assertThatThrownBy(() -> archive.unpack(new Log("orders", "ID", 1), piece, packed))
                .hasMessageContaining("is damaged");
        packed[random.nextInt(packed.length)] ^= (byte) (1 << random.nextInt(8));
        assertThatThrownBy(() -> archive.unpack(LOG, piece, packed))
                .isInstanceOf(BucketException.class)
                .hasMessageContaining(piece.name());
    }

    @Test
    void anObjectWithARightChecksumIsStillRefusedIfItHasOtherRecordsThanItsNameSaysOrAHugeOne() {
        Item item = new Item(0, 0, null, null, List.of());
        Piece two = Piece.of(0, 9, List.of(item, item));
        byte[] huge = ByteBuffer.allocate(20).putInt(16, Integer.MAX_VALUE).array();

        assertThat(List.of(
                        Archive.pack(LOG, two, List.of(item)),
                        Archive.pack(LOG, two, List.of(item, item, item)),
                        Envelope.wrap(LOG.folder() + two.name(), huge)))
                .allSatisfy(packed -> assertThatThrownBy(() -> archive.unpack(LOG, two, packed))
                        .hasMessageContaining(two.name() + " is damaged: its content is malformed"));
    }

    @Test
    void aLengthThatAnObjectOnlyClaimsTakesNoMemory() throws Exception {
        byte[] packed = oneRecord(ByteBuffer.allocate(20).putInt(16, 500 << 20));

        assertThat(new Budget(2 << 20).unlessRefused(BucketException.class, () -> archive.unpack(LOG, ONE, packed)))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {1 << 20, (1 << 20) + 1, (8 << 20) + 1})
    void aLargeValueComesBack(int length) throws IOException {
        Item item = new Item(0, 0, null, new byte[length], List.of());
        new Random(length).nextBytes(item.value());

        assertThat(archive.unpack(LOG, ONE, Archive.pack(LOG, ONE, List.of(item))))
                .singleElement()
                .matches(item::isCopiedBy);
    }

    @ParameterizedTest
    @CsvSource({"16, a length", "20, a length", "24, a count of headers"})
    void aNegativeNumberIsNotReadAsNullOrAsNoHeaders(int at, String what) {
        byte[] packed = oneRecord(ByteBuffer.allocate(28).putInt(at, -2));

        assertThatThrownBy(() -> archive.unpack(LOG, ONE, packed))
                .hasMessageContainingAll("is damaged", what + " is negative");
    }

    private static byte[] oneRecord(ByteBuffer content) {
        return Envelope.wrap(LOG.folder() + ONE.name(), content.array());
    }

    @Test
    void anObjectOfFormat1IsRead() throws IOException {
        Piece piece = Piece.parse("00000000000000000004-00000000000000000009-1-1700000000000.records")
                .orElseThrow();
        byte[] stored = Base64.getDecoder()
                .decode("Y29ydmlkLWFyY2hpdmUgMSBkODQxM2VhMwootS/9ICYxAQAAAAAAAAAABwAA"
                        + "AYvP5WgA/////wAAAAF2AAAAAQAAAAFo/////w==");

        assertThat(archive.unpack(LOG, piece, stored)).singleElement().satisfies(item -> {
            assertThat(item.offset()).isEqualTo(7);
            assertThat(new Item(0, 1_700_000_000_000L, null, new byte[] {'v'}, List.of(new RecordHeader("h", null)))
                            .isCopiedBy(item))
                    .isTrue();
        });
    }

    @Test
    void aSurveyOfFormat1IsReadAndWrittenAlike() throws IOException {
        bucket.put("archives/a/survey", Envelope.wrap("survey", SURVEY.getBytes(UTF_8)));

        archive.write(archive.requireSurvey());

        assertThat(Envelope.open("survey", bucket.get("archives/a/survey"), ""))
                .asString(UTF_8)
                .isEqualTo(SURVEY);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "settings"             | "other"
            "host"                 | "other"
            "partitions":\\[       | "partitions":[null,
            "topics":.(.*).,"acls" | "topics":[$1,$1],"acls"
            ^.*                    | null
            """)
    void aSurveyThatLacksAPartOrHasATopicTwiceIsDamaged(String right, String wrong) {
        byte[] json = SURVEY.replaceFirst(right, wrong).getBytes(UTF_8);
        bucket.put("archives/a/survey", Envelope.wrap("survey", json));

        assertThatThrownBy(archive::survey).hasMessageContaining("survey is damaged: it is no survey");
    }

    @Test
    void aSurveyThatIsNoTextIsDamaged() {
        bucket.put("archives/a/survey", Envelope.wrap("survey", new byte[] {0, 0, '{', 0}));

        assertThatThrownBy(archive::survey).hasMessageContaining("survey is damaged: it is no survey");
    }

    @Test
    void aSurveyNeedsNoPoliciesAndNoRegistryAndMayHaveEmptyParts() throws IOException {
        Survey.Topic bare =
                new Survey.Topic("t", "T", 0, Survey.State.LEFT, 0, Map.of(), null, List.of(), Map.of(), List.of());
        Survey survey = new Survey("A", "C", "", 0, List.of(bare), List.of(), null, List.of());

        assertThat(archive.begin(survey)).isEqualTo(survey);
    }

    @Test
    void aLaterFormatIsRefusedAndNotCalledDamaged() {
        bucket.put("archives/a/survey", "corvid-archive 2 whatever comes".getBytes(UTF_8));

        assertThatThrownBy(archive::survey).hasMessageContaining("later release");
    }

    @Test
    void objectsAreInTheOrderOfTheirNumbersAndTheirEndIsFoundFromAnyOfThem() throws IOException {
        List<Piece> pieces = List.of(
                new Piece(0, 5000, 1, 0, Piece.Kind.RECORDS),
                Piece.gap(5000, 15_000),
                new Piece(15_000, 100_000, 1, 0, Piece.Kind.RECORDS));
        for (Piece piece : pieces) {
            archive.put(LOG, piece, new byte[0]);
        }

        assertThat(archive.list("orders", "ID").get(0))
                .extracting(Archive.Stored::piece)
                .isEqualTo(pieces);
        assertThat(List.of(archive.endOf(LOG, 0), archive.endOf(LOG, 15_000), archive.endOf(LOG, 100_000)))
                .containsOnly(100_000L);
    }

    @Test
    void aHoleAtTheStartInTheMiddleOrAtTheEndIsMissingButAGapIsNot() {
        Chain chain = Chain.of(
                List.of(
                        new Piece(40, 50, 1, 0, Piece.Kind.RECORDS),
                        Piece.gap(20, 30),
                        new Piece(10, 20, 1, 0, Piece.Kind.RECORDS)),
                5,
                60);

        assertThat(chain.missing()).containsExactly(new Range(5, 10), new Range(30, 40), new Range(50, 60));
        assertThat(chain.gaps()).containsExactly(Piece.gap(20, 30));
    }

    @Test
    void aGapThatAnotherWriterHasFilledIsNoneUnlessItsOffsetsWereUsedTwice() {
        Piece records = new Piece(0, 20, 1, 0, Piece.Kind.RECORDS);

        assertThat(Chain.of(List.of(records, Piece.gap(0, 15), Piece.reused(5, 20)), 0, 20)
                        .gaps())
                .containsExactly(Piece.reused(5, 20));
    }

    @Test
    void aWriterGoesOnAtTheFirstHole() throws IOException {
        archive.put(LOG, new Piece(5000, 5100, 1, 0, Piece.Kind.RECORDS), new byte[0]);

        assertThat(archive.endOf(LOG, 0)).isZero();
    }
}
