package io.olm4j.catalogoperator.preview;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.catalog.CatalogEntry;
import io.olm4j.document.Printable;
import io.olm4j.resolution.Resolution;
import java.util.ArrayList;
import java.util.List;

/** A forecast as text for people, or as JSON. */
record ForecastReport(InstallForecast.Wish wish, InstallForecast forecast) {

    /** Safe to print: text from the catalog cannot start a line or steer the terminal. */
    List<String> lines() {
        List<String> lines = new ArrayList<>();
        int number = 0;
        for (List<Resolution.Change> plan : forecast.plans()) {
            number++;
            lines.add("InstallPlan " + number);
            for (Resolution.Change change : plan) {
                lines.add("  %s from channel %s"
                        .formatted(
                                change.bundle().name(), change.bundle().entry().channel()));
                reasons(change).forEach(reason -> lines.add("    " + reason));
            }
        }
        List<String> path = forecast.upgradePath(wish);
        if (path.size() > 1) {
            lines.add("Upgrade path: " + String.join(" -> ", path));
        }
        if (forecast.plans().isEmpty() && forecast.failure() == null) {
            lines.add(wish.installed() + " stays as it is.");
        }
        if (forecast.held() != null) {
            lines.add(forecast.held());
        }
        return lines.stream().map(Printable::line).toList();
    }

    ObjectNode json() {
        ObjectNode report = JsonNodeFactory.instance
                .objectNode()
                .put("apiVersion", "olm4j.io/v1")
                .put("kind", "Preview");
        ArrayNode plans = report.putArray("plans");
        for (List<Resolution.Change> plan : forecast.plans()) {
            ArrayNode bundles = plans.addObject().putArray("bundles");
            for (Resolution.Change change : plan) {
                CatalogEntry entry = change.bundle().entry();
                ArrayNode reasons = bundles.addObject()
                        .put("name", entry.name())
                        .put("package", entry.packageName())
                        .put("channel", entry.channel())
                        .put("version", entry.version())
                        .put("image", entry.bundlePath())
                        .putArray("reasons");
                reasons(change).forEach(reasons::add);
            }
        }
        forecast.upgradePath(wish).forEach(report.putArray("upgradePath")::add);
        return report.put("held", forecast.held()).put("error", forecast.failure());
    }

    private List<String> reasons(Resolution.Change change) {
        List<String> reasons = new ArrayList<>();
        if (!change.subscriptions().isEmpty()) {
            boolean first =
                    wish.installed().isEmpty() && forecast.plans().getFirst().contains(change);
            reasons.add(first ? "the Subscription asks for it" : "it upgrades " + change.replaces());
        }
        change.needs().forEach(need -> reasons.add(need.bundle() + " requires an operator " + need.requirement()));
        return reasons;
    }
}
