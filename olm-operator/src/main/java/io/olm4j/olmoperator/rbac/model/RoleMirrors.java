package io.olm4j.olmoperator.rbac.model;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.api.Key;
import io.olm4j.api.Kind;
import io.olm4j.api.csv.Permission;
import io.olm4j.csv.ServingDeployment;
import io.olm4j.naming.Hashes;
import io.olm4j.naming.Labels;
import io.olm4j.naming.Meta;
import io.olm4j.naming.OperatorLabels;
import io.olm4j.olmoperator.operatorgroup.membership.CopyScope;
import io.olm4j.olmoperator.operatorgroup.membership.TargetNamespaces;
import io.olm4j.rbac.Binding;
import io.olm4j.rbac.Grants;
import io.olm4j.rbac.Role;
import io.olm4j.rbac.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Extends an operator's {@code permissions} to its group's targets, by mirroring the Roles and RoleBindings that carry
 * its owner labels. Labels can be forged, so only what the ClusterServiceVersion itself asks for is mirrored.
 *
 * <p>A <em>place</em> is a target namespace, or the empty name for the whole cluster.
 */
public final class RoleMirrors {
    private static final String LABEL = "olm4j.io/mirror";
    private static final String ACCOUNT = "ServiceAccount";
    private static final int LARGEST_EXPANDED_RULE = 10_000;
    private static final Rule VIEW_NAMESPACES =
            new Rule(List.of("get", "list", "watch"), List.of(""), List.of("namespaces"), List.of(), List.of());

    /** Finds what has a name now. */
    public interface Lookup {
        Optional<RbacObject> find(Kind kind, Key key);
    }

    private final Key csv;
    private final List<Role> roles;
    private final List<Binding> bindings;
    private final List<RbacObject> existing = new ArrayList<>();

    /** Takes the roles and bindings whose {@link #operatorOf operator} is this one. */
    public RoleMirrors(Key csv, List<Permission> permissions, List<Role> relatedRoles, List<Binding> relatedBindings) {
        this.csv = csv;
        Grants declared = new Grants(permissions.stream()
                .flatMap(permission -> permission.rules().stream())
                .map(Rule::of)
                .toList());
        roles = relatedRoles.stream()
                .filter(role -> isSource(role.meta()) && role.rules().stream().allMatch(rule -> covers(declared, rule)))
                .toList();
        bindings = relatedBindings.stream()
                .filter(binding -> isSource(binding.meta()))
                .filter(binding ->
                        roles.stream().anyMatch(role -> role.meta().key().equals(binding.role())))
                .map(binding -> new Binding(binding.meta(), binding.role(), declaredSubjects(binding, permissions)))
                .filter(binding -> !binding.subjects().isEmpty())
                .toList();
        List<Role> mirroredRoles = relatedRoles.stream()
                .filter(role -> isMirror(role.meta()) || isUnmarkedMirror(role))
                .toList();
        relatedBindings.stream()
                .filter(binding -> isMirror(binding.meta()) || isUnmarkedMirror(binding, mirroredRoles))
                .forEach(binding -> existing.add(RbacObject.of(binding)));
        mirroredRoles.forEach(role -> existing.add(RbacObject.of(role)));
    }

    /** The ClusterServiceVersion that a role or binding says it belongs to, as a source or as a mirror. */
    public static Optional<Key> operatorOf(Meta meta) {
        return meta.labelledCsv()
                .filter(owner -> !owner.name().isEmpty() && !meta.hasOtherOwner())
                .map(owner -> new Key(meta.labels().getOrDefault(Labels.COPIED_FROM, owner.namespace()), owner.name()));
    }

    public static boolean isMirror(Meta meta) {
        return meta.labels().containsKey(meta.key().namespace().isEmpty() ? LABEL : Labels.COPIED_FROM);
    }

    /** A rule too large to expand counts as covered only by its equal. */
    public static boolean covers(Grants grants, Rule rule) {
        return grants.rules().contains(rule) || (rule.size() <= LARGEST_EXPANDED_RULE && grants.cover(rule));
    }

    public List<RbacObject> existing() {
        return existing;
    }

    public boolean existIn(String place) {
        return existing.stream().anyMatch(mirror -> mirror.key().namespace().equals(place));
    }

    /** The mirrors to delete. A place without an entry in {@code wanted} keeps what it has while it is in reach. */
    public List<RbacObject> surplus(CopyScope reach, Map<String, List<RbacObject>> wanted) {
        List<RbacObject> global = wanted.get(TargetNamespaces.EVERY_NAMESPACE);
        boolean supersededByGlobal = global != null
                && global.stream().allMatch(due -> existing.stream().anyMatch(due::hasNameOf));
        return existing.stream()
                .filter(mirror -> {
                    String place = mirror.key().namespace();
                    List<RbacObject> due = wanted.get(place);
                    if (due != null) {
                        return due.stream().noneMatch(mirror::hasNameOf);
                    }
                    return supersededByGlobal || !reach.holdsIn(place);
                })
                .toList();
    }

    /** The mirrors for a place, roles first. In a namespace they are owned by the copy there. */
    public List<RbacObject> wantedIn(String place, @Nullable ObjectNode owner, Lookup lookup) {
        boolean global = place.isEmpty();
        List<RbacObject> wanted = new ArrayList<>();
        Map<Key, String> roleNames = new HashMap<>();
        for (Role role : roles) {
            freeKey(global ? Kind.CLUSTER_ROLE : Kind.ROLE, place, role.meta(), lookup)
                    .ifPresent(key -> {
                        roleNames.put(role.meta().key(), key.name());
                        wanted.add(RbacObject.role(
                                key, labels(role.meta(), place), global ? globalRules(role) : role.rules()));
                    });
        }
        for (Binding binding : bindings) {
            String role = roleNames.get(binding.role());
            if (role != null) {
                freeKey(global ? Kind.CLUSTER_ROLE_BINDING : Kind.ROLE_BINDING, place, binding.meta(), lookup)
                        .map(key -> RbacObject.binding(key, labels(binding.meta(), place), role, binding.subjects()))
                        .ifPresent(wanted::add);
            }
        }
        return wanted.stream().map(mirror -> mirror.ownedBy(owner)).toList();
    }

    /** The source's own name, unless something else has it, as does a second install of the same operator. */
    private Optional<Key> freeKey(Kind kind, String place, Meta source, Lookup lookup) {
        String name = source.key().name();
        List<Key> candidates = List.of(new Key(place, name), new Key(place, name + "-" + Hashes.fnv(csv.toString())));
        return candidates.stream()
                .filter(key -> existing.stream()
                        .anyMatch(mirror ->
                                mirror.key().equals(key) && mirror.kind().equals(kind)))
                .findFirst()
                .or(() -> candidates.stream()
                        .filter(key -> lookup.find(kind, key).isEmpty())
                        .findFirst());
    }

    /** Other labels stay behind, since one could make Kubernetes aggregate the mirror into some other role. */
    private Map<String, String> labels(Meta source, String place) {
        Map<String, String> labels = new HashMap<>(source.labels());
        labels.keySet().removeIf(key -> !key.startsWith(OperatorLabels.PREFIX) && !key.matches("olm\\.[^/]*"));
        labels.putAll(
                place.isEmpty()
                        ? Map.of(LABEL, "true")
                        : Map.of(Labels.COPIED_FROM, csv.namespace(), Labels.OWNER_NAMESPACE, place));
        return labels;
    }

    private boolean isSource(Meta meta) {
        return meta.key().namespace().equals(csv.namespace())
                && !isMirror(meta)
                && !meta.labels().containsKey(ServingDeployment.SERVING_LABEL);
    }

    private List<Binding.Subject> declaredSubjects(Binding binding, List<Permission> permissions) {
        return binding.subjects().stream()
                .filter(subject -> subject.kind().equals(ACCOUNT)
                        && (subject.namespace().isEmpty() || subject.namespace().equals(csv.namespace()))
                        && permissions.stream()
                                .anyMatch(permission ->
                                        permission.serviceAccountName().equals(subject.name())))
                .map(subject -> new Binding.Subject(ACCOUNT, csv.namespace(), subject.name()))
                .toList();
    }

    /** The original OLM does not mark its cluster-wide mirrors, so they are known by name and content. */
    private boolean isUnmarkedMirror(Role candidate) {
        return roles.stream()
                .anyMatch(role -> hasNameOf(candidate.meta(), role.meta())
                        && candidate.rules().equals(globalRules(role)));
    }

    private boolean isUnmarkedMirror(Binding candidate, List<Role> mirroredRoles) {
        return bindings.stream().anyMatch(binding -> hasNameOf(candidate.meta(), binding.meta()))
                && mirroredRoles.stream().anyMatch(role -> role.meta().key().equals(candidate.role()));
    }

    private static boolean hasNameOf(Meta clusterWide, Meta source) {
        return clusterWide.key().equals(Key.clusterScoped(source.key().name()));
    }

    private static List<Rule> globalRules(Role role) {
        return Stream.concat(role.rules().stream(), Stream.of(VIEW_NAMESPACES)).toList();
    }
}
