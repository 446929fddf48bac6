package io.olm4j.resolution;

import io.olm4j.catalog.CatalogPackage;
import io.olm4j.naming.Annotations;
import io.olm4j.version.Version;
import java.util.Comparator;
import java.util.List;

/** The failures of a Subscription that has nothing to choose from, each with what the user could write instead. */
final class NothingFound {

    private NothingFound() {}

    static ResolutionFailure catalog(SubscriptionRequest request, List<CatalogView> visible) {
        List<String> keys =
                visible.stream().map(view -> view.key().toString()).sorted().toList();
        String advice = "CatalogSource %s does not exist or is not visible from this namespace; create it%s."
                .formatted(request.catalog(), keys.isEmpty() ? "" : ", or use " + Wording.list(keys, "or"));
        return failure(request, advice, emptyCatalogClause(request));
    }

    static ResolutionFailure inCatalog(SubscriptionRequest request, CatalogIndex index, List<CatalogView> visible) {
        List<String> elsewhere = visible.stream()
                .filter(view -> view.index() != null
                        && view.index().content().packages().containsKey(request.packageName()))
                .map(view -> view.key().toString())
                .sorted()
                .toList();
        List<String> near = Wording.nearNames(
                request.packageName(), index.content().packages().keySet());
        String remedy = "correct spec.name or spec.source.";
        if (!elsewhere.isEmpty()) {
            remedy = "set spec.source and spec.sourceNamespace to " + Wording.list(elsewhere, "or") + ".";
        } else if (!near.isEmpty()) {
            remedy = "did you mean " + Wording.list(near, "or") + "?";
        }
        return failure(
                request,
                "CatalogSource %s has no package %s; %s".formatted(request.catalog(), request.packageName(), remedy),
                index.content().packages().isEmpty()
                        ? emptyCatalogClause(request)
                        : clause(request, "in package " + request.packageName()));
    }

    static ResolutionFailure channel(SubscriptionRequest request, CatalogPackage catalogPackage) {
        List<String> channels = catalogPackage.channels().keySet().stream()
                .map(name -> name.equals(catalogPackage.defaultChannel()) ? name + " (the default)" : name)
                .toList();
        String advice = "Package %s has no channel %s; set spec.channel to %s."
                .formatted(request.packageName(), request.channel(), Wording.list(channels, "or"));
        return failure(request, advice, clause(request, inChannel(request)));
    }

    static ResolutionFailure startingCsv(SubscriptionRequest request, List<Bundle.Offered> entries) {
        List<String> near = Wording.nearNames(
                request.startingCsv(),
                entries.stream().map(Bundle::name).distinct().toList());
        String advice = "The channel has no bundle %s; remove spec.startingCSV%s."
                .formatted(request.startingCsv(), near.isEmpty() ? "" : ", or set it to " + Wording.list(near, "or"));
        return failure(
                request, advice, clause(request, "with name " + request.startingCsv() + " " + inChannel(request)));
    }

    static ResolutionFailure lostCsv(SubscriptionRequest request, LostCsv lost) {
        String advice =
                "%s was deleted, and the channel no longer has it. Choose a channel that does, or recreate the Subscription to install another version."
                        .formatted(lost.name());
        return failure(request, advice, clause(request, "with name " + lost.name() + " " + inChannel(request)));
    }

    static ResolutionFailure withinPin(SubscriptionRequest request, List<Bundle.Offered> entries) {
        List<String> versions = entries.stream()
                .flatMap(bundle -> bundle.version().stream())
                .sorted(Comparator.reverseOrder())
                .map(Version::toString)
                .distinct()
                .toList();
        String advice = "Nothing on offer is within %s; change the annotation %s to allow %s."
                .formatted(request.versionPin(), Annotations.VERSION, Wording.list(versions, "or"));
        return failure(
                request,
                advice,
                clause(request, "with version in range " + request.versionPin() + " " + inChannel(request)));
    }

    static ResolutionFailure downgrade(SubscriptionRequest request, Bundle installed) {
        String advice = "The annotation %s allows only versions below the installed %s; widen it, or set %s to allow."
                .formatted(Annotations.VERSION, installed.name(), Annotations.DOWNGRADE);
        return failure(request, advice, "bundle " + installed.id() + " is not in range " + request.versionPin());
    }

    private static String inChannel(SubscriptionRequest request) {
        return "in channel " + request.channel() + " of package " + request.packageName();
    }

    private static String clause(SubscriptionRequest request, String where) {
        return "no operators found " + where + " in the catalog referenced by subscription " + request.subscription();
    }

    private static String emptyCatalogClause(SubscriptionRequest request) {
        return "no operators found from catalog %s in namespace %s referenced by subscription %s"
                .formatted(request.catalog().name(), request.catalog().namespace(), request.subscription());
    }

    private static ResolutionFailure failure(SubscriptionRequest request, String advice, String clause) {
        List<String> clauses = List.of(clause, "subscription " + request.subscription() + " exists");
        return new ResolutionFailure(ResolutionFailure.Kind.UNSATISFIABLE, Wording.unsatisfiable(advice, clauses));
    }
}
