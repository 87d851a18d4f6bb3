package io.corvid.itests.chaos;

/** What a producer knows of one of its transactions. */
final class Transaction {
    enum End {
        /** Or left to be aborted: no commit was asked for. */
        ABORTED,
        UNKNOWN,
        COMMITTED
    }

    private final long number;
    private volatile End end = End.ABORTED;

    Transaction(long number) {
        this.number = number;
    }

    /** If the commit throws, the end stays unknown. */
    Transaction commit(Runnable request) {
        end = End.UNKNOWN;
        request.run();
        end = End.COMMITTED;
        return this;
    }

    End end() {
        return end;
    }

    @Override
    public String toString() {
        return "transaction " + number + ", " + end;
    }
}
