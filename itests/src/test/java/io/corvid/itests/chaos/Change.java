package io.corvid.itests.chaos;

/** An administrative change, by the type and the subject of its audit event. */
record Change(String type, String subject) {
    @Override
    public String toString() {
        return type + " " + subject;
    }
}
