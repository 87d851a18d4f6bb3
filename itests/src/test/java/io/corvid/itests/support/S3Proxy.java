package io.corvid.itests.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import javax.net.ServerSocketFactory;

/**
 * Stands before the shared server of S3, and adds delay and faults. Like some servers, it refuses a bulk delete that
 * lacks {@code Content-MD5} or has over 1,000 keys.
 */
public final class S3Proxy implements AutoCloseable {
    private static final int MOST_DELETED_AT_ONCE = 1000;
    private static final int BUFFER = 256 << 10;

    /**
     * @param target the path and the query
     * @param headers by their names in lower case
     * @param length of its body, all of which has arrived
     */
    public record Request(String method, String target, Map<String, String> headers, int length) {
        public boolean isBulkDelete() {
            return method.equals("POST") && target.matches(".*\\?delete=?");
        }
    }

    /** What becomes of a request. */
    public enum Fault {
        /** It is answered with 500, and not passed on. */
        ERROR,
        /** It is taken, and neither passed on nor answered. */
        HANG,
        /** The server does it, and the connection ends with no answer. */
        LOSE_ANSWER,
        /** The connection ends in the middle of the answer's body. */
        CUT_BODY
    }

    private record Rule(Fault fault, AtomicInteger left, Predicate<Request> matches) {}

    private final int serverPort = Seaweed.SHARED.port();
    private final String scheme;
    private final ServerSocket listener;
    private final Set<Socket> connections = ConcurrentHashMap.newKeySet();
    private final Set<Socket> hanging = ConcurrentHashMap.newKeySet();
    private final Queue<Request> requests = new ConcurrentLinkedQueue<>();
    private final List<Rule> rules = new CopyOnWriteArrayList<>();
    private final AtomicInteger injected = new AtomicInteger();
    private volatile Predicate<Request> denied = request -> false;
    private volatile Duration delay = Duration.ZERO;
    private volatile boolean down;

    public S3Proxy() {
        this("http", ServerSocketFactory.getDefault());
    }

    /** With TLS. */
    public S3Proxy(Certificates own) {
        this("https", own.context().getServerSocketFactory());
    }

    private S3Proxy(String scheme, ServerSocketFactory sockets) {
        this.scheme = scheme;
        listener = Unchecked.get(() -> sockets.createServerSocket(Ports.free(), 256, InetAddress.getLoopbackAddress()));
        inBackground(this::accept);
    }

    public int port() {
        return listener.getLocalPort();
    }

    public String address() {
        return scheme + "://127.0.0.1:" + port();
    }

    /** Each request waits this long before it is passed on. */
    public void setDelay(Duration perRequest) {
        delay = perRequest;
    }

    /** While it is down, it ends each connection at once, and notes no request. */
    public void setDown(boolean isDown) {
        down = isDown;
        if (isDown) {
            end(connections);
        }
    }

    /** The fault strikes the next so many requests that match. */
    public void inject(Fault fault, int times, Predicate<Request> matches) {
        rules.add(new Rule(fault, new AtomicInteger(times), matches));
    }

    /** Answers these requests as if the permission were lacking. */
    public void deny(Predicate<Request> matches) {
        denied = matches;
    }

    /** How many faults have ever struck. */
    public int injected() {
        return injected.get();
    }

    /** Ends all faults, denials, hanging connections and being down. The delay stays. */
    public void heal() {
        rules.clear();
        denied = request -> false;
        down = false;
        end(hanging);
    }

    public List<Request> requests() {
        return List.copyOf(requests);
    }

    public void clearRequests() {
        requests.clear();
    }

    private static void inBackground(Runnable work) {
        Thread thread = new Thread(work, "s3-proxy");
        thread.setDaemon(true);
        thread.start();
    }

    private void accept() {
        try {
            while (true) {
                Socket client = listener.accept();
                connections.add(client);
                inBackground(() -> serve(client));
            }
        } catch (IOException closed) {
            end(connections);
        }
    }

    private void serve(Socket client) {
        try (client) {
            client.setTcpNoDelay(true);
            DataInputStream in = new DataInputStream(new BufferedInputStream(client.getInputStream()));
            byte[] buffer = new byte[BUFFER];
            for (boolean open = true; open && !down; ) {
                open = exchange(client, in, buffer);
            }
        } catch (IOException | InterruptedException ended) {
            return;
        } finally {
            connections.remove(client);
            hanging.remove(client);
        }
    }

    /** Returns whether the connection goes on. */
    private boolean exchange(Socket client, DataInputStream in, byte[] buffer)
            throws IOException, InterruptedException {
        HttpHead head = HttpHead.read(in);
        byte[] body = new byte[head.contentLength()];
        in.readFully(body);
        String[] words = head.firstLine().split(" ", -1);
        Request request = new Request(words[0], words[1], Map.copyOf(head.headers()), body.length);
        requests.add(request);
        Fault fault = faultFor(request);
        Thread.sleep(delay.toMillis());
        OutputStream out = client.getOutputStream();
        if (fault == Fault.HANG) {
            hanging.add(client);
            in.transferTo(OutputStream.nullOutputStream());
            return false;
        }
        Optional<byte[]> refusal = fault == Fault.ERROR ? error(500, "InternalError") : refusal(request, body);
        if (refusal.isPresent()) {
            out.write(refusal.get());
            return true;
        }
        try (Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort)) {
            server.setTcpNoDelay(true);
            // An answer in chunks then ends with the connection, and need not be parsed.
            server.getOutputStream().write(head.bytes("close"));
            server.getOutputStream().write(body);
            return relay(new BufferedInputStream(server.getInputStream()), out, fault, buffer);
        }
    }

    /** Returns whether the client has had a whole answer. */
    private static boolean relay(InputStream answer, OutputStream out, Fault fault, byte[] buffer) throws IOException {
        if (fault == Fault.LOSE_ANSWER) {
            answer.transferTo(OutputStream.nullOutputStream());
            return false;
        }
        HttpHead head = HttpHead.read(answer);
        out.write(head.bytes("keep-alive"));
        if (fault == Fault.CUT_BODY) {
            out.write(answer.readNBytes(head.contentLength() / 2));
            return false;
        }
        // The client may send its next request as soon as it has the announced bytes.
        long left = head.headers().containsKey("content-length") ? head.contentLength() : Long.MAX_VALUE;
        while (left > 0) {
            int count = answer.read(buffer);
            if (count < 0) {
                return !head.headers().containsKey("content-length");
            }
            out.write(buffer, 0, count);
            left -= count;
        }
        return true;
    }

    /** Null if there is none. */
    private Fault faultFor(Request request) {
        for (Rule rule : rules) {
            if (rule.matches().test(request) && rule.left().getAndUpdate(left -> Math.max(0, left - 1)) > 0) {
                injected.incrementAndGet();
                return rule.fault();
            }
        }
        return null;
    }

    private Optional<byte[]> refusal(Request request, byte[] body) {
        if (denied.test(request)) {
            return error(403, "AccessDenied");
        }
        if (!request.isBulkDelete()) {
            return Optional.empty();
        }
        if (!request.headers().containsKey("content-md5")) {
            return error(400, "MissingContentMD5");
        }
        int keys = new String(body, UTF_8).split("<Key>", -1).length - 1;
        return keys > MOST_DELETED_AT_ONCE ? error(400, "MalformedXML") : Optional.empty();
    }

    private static Optional<byte[]> error(int status, String code) {
        String body = "<Error><Code>" + code + "</Code><Message>Said by the proxy</Message></Error>";
        String head = "HTTP/1.1 %d %s\r\ncontent-type: application/xml\r\ncontent-length: %d\r\n\r\n";
        return Optional.of((head.formatted(status, code, body.length()) + body).getBytes(UTF_8));
    }

    private static void end(Set<Socket> sockets) {
        sockets.forEach(socket -> Unchecked.run(socket::close));
    }

    @Override
    public void close() {
        Unchecked.run(listener::close);
        setDown(true);
    }
}
