package io.olm4j.olmoperator.operatorgroup.membership;

import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.csv.ClusterServiceVersionSpec;
import java.util.List;
import java.util.stream.Stream;

/** One version of a kind that an operator owns, and the CRD or APIService that defines it. */
public record OwnedApi(String group, String version, String kind, String plural, Kind definedBy, Key definition) {
    public static List<OwnedApi> allOf(ClusterServiceVersionSpec spec) {
        Stream<OwnedApi> crds = spec.ownedCrds().stream()
                .map(crd -> new OwnedApi(
                        crd.group(),
                        crd.version(),
                        crd.kind(),
                        crd.name().split("\\.", 2)[0],
                        Kind.CRD,
                        Key.clusterScoped(crd.name())));
        Stream<OwnedApi> aggregated = spec.ownedApiServices().stream()
                .map(api -> new OwnedApi(
                        api.group(),
                        api.version(),
                        api.kind(),
                        api.name(),
                        Kind.API_SERVICE,
                        Key.clusterScoped(api.apiServiceName())));
        return Stream.concat(crds, aggregated).toList();
    }

    /** The name by which a group lists it. */
    public String id() {
        return kind + "." + version + "." + group;
    }

    public boolean isCrd() {
        return definedBy.equals(Kind.CRD);
    }
}
