package io.corvid.mirror.command;

import io.corvid.mirror.cluster.Entries;
import io.corvid.mirror.cluster.Route;
import io.corvid.mirror.cluster.Shelves;
import io.corvid.mirror.cluster.Surveyor;
import io.corvid.mirror.cluster.Topics;
import io.corvid.mirror.flow.Faults;
import io.corvid.mirror.position.Standing;
import io.corvid.mirror.position.Survey;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.Optional;

/**
 * A flow as it stands now: by a new survey, or by the last one if the source does not answer.
 *
 * @param silence why it does not
 */
record Sighting(Route route, Entries entries, Survey survey, Optional<String> silence) {

    /** It fails if the target does not answer. */
    static Sighting of(Route route) throws IOException {
        route.target().id();
        Entries entries = route.journal().read();
        try {
            Survey survey = new Surveyor(route).take(entries);
            return new Sighting(route, route.journal().read(), survey, Optional.empty());
        } catch (InterruptedIOException e) {
            throw e;
        } catch (IOException e) {
            Entries last = route.journal().read();
            return new Sighting(
                    route, last, Shelves.survey(last), Optional.of(Faults.sentence(String.valueOf(e.getMessage()))));
        }
    }

    /** The same survey, with the trails as they are now. */
    Sighting later() throws IOException {
        return new Sighting(route, route.journal().read(), survey, silence);
    }

    private Standing standing() {
        return new Standing(survey, route.trails(entries));
    }

    List<Standing.Lag> lags() {
        return standing().lags(route.settings()::holdsData);
    }

    long lagRecords() {
        return lags().stream().mapToLong(Standing.Lag::records).sum();
    }

    List<Standing.Reader> readers() throws IOException {
        Standing standing = standing();
        return standing.readers(
                new Topics(route.target()).ranges(standing.targetTopics().toList()));
    }

    List<String> differences() {
        return entries.get(Shelves.DIFFERENCES).map(Shelves.Notes::lines).orElse(List.of());
    }

    /** Empty if the source has never answered. */
    String surveyedAt() {
        return survey.head().time() == 0 ? "" : Faults.moment(survey.head().time());
    }
}
