package io.olm4j.testing;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;

/** A loopback relay to one loopback port, whose connections can fall silent as if a router had forgotten them. */
public final class TcpRelay implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final Set<Socket> silent = ConcurrentHashMap.newKeySet();
    private final List<String> requests = new CopyOnWriteArrayList<>();

    private TcpRelay(int target, boolean proxy) throws IOException {
        inBackground(() -> {
            while (true) {
                Socket near = listener.accept();
                inBackground(() -> connect(near, target, proxy));
            }
        });
    }

    public static TcpRelay to(int port) throws IOException {
        return new TcpRelay(port, false);
    }

    /** An HTTP proxy that asks for a login, and leads to the one port whichever host is asked for. */
    public static TcpRelay proxyTo(int port) throws IOException {
        return new TcpRelay(port, true);
    }

    /** Reads an HTTP request up to its empty line, and no further. */
    public static String readHead(Socket socket) throws IOException {
        StringBuilder head = new StringBuilder();
        while (!head.toString().endsWith("\r\n\r\n")) {
            int next = socket.getInputStream().read();
            if (next < 0) {
                throw new EOFException();
            }
            head.append((char) next);
        }
        return head.toString();
    }

    public int port() {
        return listener.getLocalPort();
    }

    /** The CONNECT requests that were granted. */
    public List<String> requests() {
        return requests;
    }

    public void silenceOpenConnections() {
        silent.addAll(sockets);
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    private Socket connect(Socket near, int target, boolean proxy) throws IOException {
        sockets.add(near);
        if (proxy) {
            String head = readHead(near);
            while (!head.toLowerCase(Locale.ROOT).contains("proxy-authorization")) {
                near.getOutputStream()
                        .write("HTTP/1.1 407 Who\r\nProxy-Authenticate: Basic realm=\"a\"\r\nContent-Length: 0\r\n\r\n"
                                .getBytes(US_ASCII));
                head = readHead(near);
            }
            requests.add(head);
            near.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(US_ASCII));
        }
        Socket far = new Socket(InetAddress.getLoopbackAddress(), target);
        sockets.add(far);
        inBackground(() -> copy(far, near));
        return copy(near, far);
    }

    private Socket copy(Socket from, Socket to) throws IOException {
        byte[] buffer = new byte[8192];
        for (int count = from.getInputStream().read(buffer);
                count >= 0 && !silent.contains(from);
                count = from.getInputStream().read(buffer)) {
            to.getOutputStream().write(buffer, 0, count);
        }
        if (!silent.contains(from)) {
            to.close();
        }
        return to;
    }

    private static void inBackground(Callable<?> work) {
        Thread.startVirtualThread(new FutureTask<>(work));
    }
}
