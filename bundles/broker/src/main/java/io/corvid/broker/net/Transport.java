package io.corvid.broker.net;

import io.netty.channel.IoHandlerFactory;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.ServerSocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;

/** Which of Netty's socket implementations a listener uses. */
public enum Transport {
    EPOLL,
    NIO;

    public static Transport best(boolean nativeCode) {
        return nativeCode && Epoll.isAvailable() ? EPOLL : NIO;
    }

    IoHandlerFactory io() {
        return this == EPOLL ? EpollIoHandler.newFactory() : NioIoHandler.newFactory();
    }

    ServerSocketChannel newServerChannel() {
        return this == EPOLL ? new EpollServerSocketChannel() : new NioServerSocketChannel();
    }
}
