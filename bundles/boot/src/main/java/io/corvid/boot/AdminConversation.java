package io.corvid.boot;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One command on the admin socket: a request, then replies until one of them is the last. */
public final class AdminConversation {
    private static final int PROTOCOL_VERSION = 1;
    private static final int MOST_WORDS = 1024;
    private static final int LONGEST_TEXT = 16 << 20;

    /** A command line without its common options. The sudo caller is empty if there is none. */
    public record Request(List<String> words, boolean json, Path workingDirectory, String sudoCaller) {}

    /** One line for the user, or the end of the command. */
    public record Reply(Kind kind, String text) {}

    /** What a reply's text is for. */
    public enum Kind {
        OUTPUT,
        PROGRESS,
        SUCCESS,
        FAILURE
    }

    private final DataInputStream in;
    private final DataOutputStream out;

    public AdminConversation(SocketChannel channel) {
        in = new DataInputStream(new BufferedInputStream(Channels.newInputStream(channel)));
        out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(channel)));
    }

    public void send(Request request) throws IOException {
        out.writeInt(PROTOCOL_VERSION);
        out.writeBoolean(request.json());
        writeText(request.workingDirectory().toString());
        writeText(request.sudoCaller());
        out.writeInt(request.words().size());
        for (String word : request.words()) {
            writeText(word);
        }
        out.flush();
    }

    public void send(Reply reply) throws IOException {
        writeText(reply.kind().name());
        writeText(reply.text());
        out.flush();
    }

    public Request readRequest() throws IOException {
        if (in.readInt() != PROTOCOL_VERSION) {
            throw new ProtocolException("This node runs another release. Use the corvid command that started it");
        }
        boolean json = in.readBoolean();
        Path workingDirectory = Path.of(readText());
        String sudoCaller = readText();
        List<String> words = new ArrayList<>();
        for (int left = readSize(MOST_WORDS, "arguments"); left > 0; left--) {
            words.add(readText());
        }
        return new Request(List.copyOf(words), json, workingDirectory, sudoCaller);
    }

    public Reply readReply() throws IOException {
        return new Reply(Kind.valueOf(readText()), readText());
    }

    private void writeText(String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    private String readText() throws IOException {
        byte[] bytes = new byte[readSize(LONGEST_TEXT, "bytes in one text")];
        in.readFully(bytes);
        return new String(bytes, UTF_8);
    }

    private int readSize(int limit, String unit) throws IOException {
        int size = in.readInt();
        if (size < 0 || size > limit) {
            throw new ProtocolException("A command takes at most " + limit + " " + unit);
        }
        return size;
    }
}
