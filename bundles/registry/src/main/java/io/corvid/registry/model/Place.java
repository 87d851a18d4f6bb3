package io.corvid.registry.model;

/** A version's address. */
public record Place(Subject subject, int number) implements Comparable<Place> {
    @Override
    public int compareTo(Place other) {
        int bySubject = subject.compareTo(other.subject);
        return bySubject != 0 ? bySubject : Integer.compare(number, other.number);
    }
}
