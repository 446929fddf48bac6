package io.olm4j.catalogoperator.installplan.checks;

import static java.util.Objects.requireNonNullElse;

import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.document.Printable;
import io.olm4j.naming.Annotations;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Something that a CRD's next definition drops although it is in use. A plan that would do so needs an approval.
 *
 * @param dropped such as {@code field spec.backup}
 * @param users words that complete "which"
 */
public record DataLoss(String crd, String dropped, String users) {

    public static final String REASON = "DataLoss";

    public static boolean isAnnounced(InstallPlan plan) {
        return !announced(plan).isEmpty();
    }

    /** An approval counts only for what the plan said at the time. Further resources may come to use the same field. */
    public static boolean areAnnounced(InstallPlan plan, List<DataLoss> losses) {
        return List.of(announced(plan).split("\n")).containsAll(lines(losses));
    }

    public static String announcement(List<DataLoss> losses) {
        return String.join("\n", lines(losses));
    }

    public static String message(InstallPlan plan, List<DataLoss> losses) {
        return "Data would be lost. Move it, or accept that by setting spec.approved to true on InstallPlan %s. %s"
                .formatted(
                        plan.getMetadata().getName(),
                        losses.stream()
                                .map(loss -> "The CRD %s drops the %s, which %s."
                                        .formatted(loss.crd, loss.dropped, loss.users))
                                .collect(Collectors.joining(" ")));
    }

    private static List<String> lines(List<DataLoss> losses) {
        return losses.stream()
                .map(loss -> Printable.line(loss.crd + ": " + loss.dropped))
                .toList();
    }

    private static String announced(InstallPlan plan) {
        return requireNonNullElse(plan.getMetadata().getAnnotations(), Map.<String, String>of())
                .getOrDefault(Annotations.DROPS, "");
    }
}
