package io.olm4j.resolution;

import io.olm4j.catalog.CatalogKey;
import io.olm4j.catalog.Property;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lists the bundles that could meet a requirement, best first. */
final class Providers {

    private final ResolutionProblem problem;
    private final Map<Property, Requirement> requirements = new HashMap<>();
    private final Map<Query, List<Bundle>> answers = new HashMap<>();

    private record Query(Requirement requirement, @Nullable CatalogKey home) {}

    Providers(ResolutionProblem problem) {
        this.problem = problem;
    }

    /** The rule that one of a bundle's requirement properties stands for. */
    ResolutionRule.Needs needs(Bundle bundle, Property property) {
        Requirement requirement = requirements.computeIfAbsent(property, RequirementParser::parse);
        CatalogKey home = bundle instanceof Bundle.Offered offered ? offered.catalog() : null;
        return new ResolutionRule.Needs(
                bundle, requirement, answers.computeIfAbsent(new Query(requirement, home), this::find));
    }

    private List<Bundle> find(Query query) {
        List<Bundle> options = new ArrayList<>();
        problem.installed().stream().filter(query.requirement()::metBy).forEach(options::add);
        problem.serving().stream().filter(query.requirement()::metBy).forEach(options::add);
        List<CatalogView> catalogs = preferredFrom(query.home());
        for (int rank = 0; rank < catalogs.size(); rank++) {
            CatalogView catalog = catalogs.get(rank);
            CatalogIndex index = catalog.index();
            if (index == null) {
                options.add(new Bundle.Unknown(catalog, catalog.unreadClause()));
                continue;
            }
            List<CatalogView> better = catalogs.subList(0, rank);
            index.providers(query.requirement())
                    .forEach(provider ->
                            options.add(holderOf(provider.packageName(), better).orElse(provider)));
            if (query.requirement() instanceof Requirement.InPackage needed) {
                holderOf(needed.name(), List.of(catalog)).ifPresent(options::add);
            }
        }
        return List.copyOf(options);
    }

    /** A package that is left out holds its name, or a typo would install a stranger's. */
    private static Optional<Bundle> holderOf(String packageName, List<CatalogView> catalogs) {
        return catalogs.stream()
                .flatMap(catalog ->
                        catalog
                                .leftOutClause(packageName)
                                .<Bundle>map(cause -> new Bundle.Unknown(catalog, cause))
                                .stream())
                .findFirst();
    }

    /** An unread catalog ranks last among those of its priority, so that it holds up only lower ones. */
    private List<CatalogView> preferredFrom(@Nullable CatalogKey home) {
        return problem.catalogs().stream()
                .sorted(Comparator.comparing((CatalogView view) -> !view.key().equals(home))
                        .thenComparing(CatalogView::priority, Comparator.reverseOrder())
                        .thenComparing(view -> view.index() == null)
                        .thenComparing(view -> !view.key().namespace().equals(problem.namespace()))
                        .thenComparing(view -> view.key().name()))
                .toList();
    }
}
