package io.olm4j.policy;

import static java.util.Objects.requireNonNullElse;

import io.olm4j.api.installpolicy.InstallPolicySpec;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.zone.ZoneOffsetTransition;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A stretch of wall-clock time in which upgrades may start. It belongs to the day on which it opens. */
public record UpgradeWindow(Set<DayOfWeek> days, LocalTime from, LocalTime to, ZoneId zone) {
    static UpgradeWindow of(InstallPolicySpec.Window window) {
        Set<DayOfWeek> days = window.days().stream()
                .map(day -> DayOfWeek.valueOf(day.name()))
                .collect(Collectors.toUnmodifiableSet());
        return new UpgradeWindow(
                days.isEmpty() ? Set.of(DayOfWeek.values()) : days,
                time(window.from()),
                time(window.to()),
                ZoneId.of(requireNonNullElse(window.timeZone(), "UTC")));
    }

    /** Now if it is open, and otherwise when it opens next. */
    Instant nextOpening(Instant now) {
        for (LocalDate day = LocalDate.ofInstant(now, zone).minusDays(1); ; day = day.plusDays(1)) {
            Instant opens = instantOf(day.atTime(from), UnaryOperator.identity());
            Instant closes = instantOf(
                    day.plusDays(to.isAfter(from) ? 0 : 1).atTime(to), ZonedDateTime::withLaterOffsetAtOverlap);
            if (days.contains(day.getDayOfWeek()) && opens.isBefore(closes) && now.isBefore(closes)) {
                return opens.isAfter(now) ? opens : now;
            }
        }
    }

    /** A time that the clocks skip has come once they have jumped. {@code choice} picks one that comes twice. */
    private Instant instantOf(LocalDateTime time, UnaryOperator<ZonedDateTime> choice) {
        ZoneOffsetTransition change = zone.getRules().getTransition(time);
        return change != null && change.isGap()
                ? change.getInstant()
                : choice.apply(time.atZone(zone)).toInstant();
    }

    private static LocalTime time(@Nullable String text) {
        return text == null ? LocalTime.MIDNIGHT : LocalTime.parse(text, DateTimeFormatter.ofPattern("H:mm"));
    }
}
