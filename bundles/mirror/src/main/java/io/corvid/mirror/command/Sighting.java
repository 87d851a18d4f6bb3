package io.corvid.mirror.command;

import io.corvid.mirror.cluster.Route;
import io.corvid.mirror.cluster.Shelves;
import io.corvid.mirror.cluster.Surveyor;
import io.corvid.mirror.flow.Faults;
import io.corvid.mirror.position.Standing;
import io.corvid.mirror.position.Survey;
import io.corvid.transfer.cluster.ClusterException;
import io.corvid.transfer.cluster.Topics;
import io.corvid.transfer.journal.Entries;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.errors.AuthenticationException;

/**
 * A flow as it stands now: by a new survey, or by the last one if the source does not answer.
 *
 * @param silence why it does not
 * @param gone whether nothing answers at its address, or another cluster does. One that only fails may be in use
 */
record Sighting(Route route, Entries entries, Survey survey, Optional<String> silence, boolean gone) {

    /** It fails if the target does not answer. */
    static Sighting of(Route route) throws IOException {
        route.target().id();
        Entries entries = route.journal().read();
        String id;
        try {
            id = route.source().id();
        } catch (ClusterException e) {
            return byLastSurvey(route, e, e.isUnanswered() && !e.is(AuthenticationException.class));
        }
        try {
            Survey survey = new Surveyor(route).take(entries);
            return new Sighting(route, route.journal().read(), survey, Optional.empty(), false);
        } catch (InterruptedIOException e) {
            throw e;
        } catch (IOException e) {
            return byLastSurvey(
                    route, e, !id.equals(Shelves.survey(entries).head().clusterId()));
        }
    }

    private static Sighting byLastSurvey(Route route, IOException failure, boolean gone) throws IOException {
        Entries last = route.journal().read();
        String why = Faults.sentence(String.valueOf(failure.getMessage()));
        return new Sighting(route, last, Shelves.survey(last), Optional.of(why), gone);
    }

    /** The same survey, with the trails as they are now. */
    Sighting later() throws IOException {
        return new Sighting(route, route.journal().read(), survey, silence, gone);
    }

    private Standing standing() {
        return new Standing(survey, route.trails(entries), hasFailedOver() ? Shelves.handovers(entries) : Map.of());
    }

    boolean hasFailedOver() {
        return Shelves.hasFailedOver(entries, survey);
    }

    /** Nothing unless a failover is in force. */
    Optional<String> failedOverAt() {
        return entries.get(Shelves.FAILOVER).filter(time -> hasFailedOver()).map(Faults::moment);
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
