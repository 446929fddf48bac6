package io.olm4j.registry.template;

import static io.olm4j.json.JsonTrees.object;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.olm4j.json.JsonTrees;
import io.olm4j.registry.fbc.DocumentFields;
import io.olm4j.registry.render.BundleVersion;
import io.olm4j.registry.render.RenderedBundle;
import io.olm4j.resolution.Wording;
import io.olm4j.version.Version;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Lists of bundles by their stability, from whose versions the channels and edges follow. */
final class SemverTemplate {
    /** The least stable first. */
    private static final List<String> TIERS = List.of("candidate", "fast", "stable");

    private static final String MAJOR = "generateMajorChannels";
    private static final String MINOR = "generateMinorChannels";
    private static final String PREFERENCE = "defaultChannelTypePreference";

    private final Template template;
    private final DocumentFields fields;
    private final boolean byMajor;
    private final boolean byMinor;
    private final boolean prefersMajor;

    private record Release(RenderedBundle bundle, Version version) {}

    /** Its releases are in ascending order. */
    private record Channel(String name, int tier, boolean ofMajor, List<Release> releases, List<ObjectNode> entries) {}

    SemverTemplate(Template template) {
        this.template = template;
        this.fields = template.fields();
        requireOnly(
                fields,
                Stream.concat(TIERS.stream(), Stream.of("schema", MAJOR, MINOR, PREFERENCE))
                        .toList());
        byMajor = fields.get(MAJOR).flag();
        byMinor = fields.get(MINOR).flag() || !byMajor;
        String preference = fields.text(PREFERENCE);
        if (!(preference.isEmpty()
                || (preference.equals("major") && byMajor)
                || (preference.equals("minor") && byMinor))) {
            fields.get(PREFERENCE).report("must be major or minor, and name a type of channel that is generated");
        }
        prefersMajor = preference.equals("major");
    }

    List<ObjectNode> render() throws IOException, InterruptedException {
        List<String> images = TIERS.stream()
                .flatMap(tier -> imagesOf(tier).stream())
                .distinct()
                .toList();
        if (images.isEmpty()) {
            throw template.fault("it lists no bundles");
        }
        List<RenderedBundle> bundles = template.bundles().render(images);
        List<String> packages = bundles.stream()
                .map(bundle -> bundle.bundle().packageName())
                .distinct()
                .toList();
        if (packages.size() > 1) {
            throw template.fault("its bundles must be of one package, and are of " + Wording.list(packages, "and"));
        }
        List<Channel> channels = new ArrayList<>();
        for (String tier : TIERS) {
            List<Release> releases = ordered(
                    tier,
                    imagesOf(tier).stream()
                            .map(image -> bundles.get(images.indexOf(image)))
                            .toList());
            Stream.of(true, false)
                    .filter(ofMajor -> ofMajor ? byMajor : byMinor)
                    .forEach(ofMajor -> channels.addAll(channels(tier, ofMajor, releases)));
        }
        // A channel ranks by the version at which it begins.
        Channel preferred = Collections.max(
                channels,
                Comparator.comparingInt(Channel::tier)
                        .thenComparing(channel -> channel.releases().getFirst().version())
                        .thenComparing(channel -> channel.ofMajor() == prefersMajor));
        RenderedBundle head = preferred.releases().getLast().bundle();
        List<ObjectNode> documents = new ArrayList<>();
        documents.add(template.standard(object(
                "schema",
                "olm.package",
                "name",
                packages.getFirst(),
                "defaultChannel",
                preferred.name(),
                "icon",
                head.icon().orElse(null),
                "description",
                DocumentFields.of(head.bundle().csv().object()).get("spec").text("description"))));
        channels.forEach(channel -> documents.add(template.standard(object(
                "schema",
                "olm.channel",
                "name",
                channel.name(),
                "package",
                packages.getFirst(),
                "entries",
                channel.entries()))));
        bundles.forEach(bundle -> documents.add(bundle.document()));
        return documents;
    }

    /** The highest patch of a minor version replaces that of the one before, and skips the rest of its major version. */
    private static Collection<Channel> channels(String tier, boolean ofMajor, List<Release> releases) {
        Map<String, Channel> channels = new LinkedHashMap<>();
        for (int index = 0; index < releases.size(); index++) {
            Release release = releases.get(index);
            Version version = release.version();
            ObjectNode entry = object("name", release.bundle().name());
            if (index + 1 == releases.size()
                    || !isSameMinor(version, releases.get(index + 1).version())) {
                List<Release> earlier = releases.subList(0, index).stream()
                        .filter(other -> other.version().major() == version.major())
                        .toList();
                String replaces = earlier.reversed().stream()
                        .filter(other -> !isSameMinor(version, other.version()))
                        .map(other -> other.bundle().name())
                        .findFirst()
                        .orElse("");
                entry.put("replaces", replaces)
                        .set(
                                "skips",
                                JsonTrees.array(earlier.stream()
                                        .map(other -> other.bundle().name())
                                        .filter(name -> !name.equals(replaces))
                                        .sorted()
                                        .toList()));
            }
            Channel channel = channels.computeIfAbsent(
                    tier + "-v" + version.major() + (ofMajor ? "" : "." + version.minor()),
                    name -> new Channel(name, TIERS.indexOf(tier), ofMajor, new ArrayList<>(), new ArrayList<>()));
            channel.releases().add(release);
            channel.entries().add(entry);
        }
        return channels.values();
    }

    private List<Release> ordered(String tier, List<RenderedBundle> bundles) {
        SortedMap<Version, Release> releases = new TreeMap<>();
        Set<String> names = new HashSet<>();
        for (RenderedBundle bundle : bundles) {
            Version version = BundleVersion.of(bundle.document())
                    .orElseThrow(() -> template.fault(bundle.source() + " has no semantic version"))
                    .version();
            if (releases.put(version, new Release(bundle, version)) != null || !names.add(bundle.name())) {
                throw template.fault(tier + " has a second bundle with the name or the version of " + bundle.source()
                        + ", and build metadata gives no order");
            }
        }
        return List.copyOf(releases.values());
    }

    private List<String> imagesOf(String tier) {
        return requireOnly(fields.object(tier), List.of("bundles")).objects("bundles").stream()
                .map(bundle ->
                        Template.required(requireOnly(bundle, List.of("image")).get("image")))
                .toList();
    }

    /** A misspelt key would otherwise drop its bundles without a word. */
    private static DocumentFields requireOnly(DocumentFields map, List<String> keys) {
        map.node()
                .propertyStream()
                .map(Map.Entry::getKey)
                .filter(key -> keys.stream().noneMatch(key::equalsIgnoreCase))
                .forEach(key -> map.get(key)
                        .report("is no field of a semver template, which has " + Wording.list(keys, "and") + " there"));
        return map;
    }

    private static boolean isSameMinor(Version one, Version other) {
        return one.major() == other.major() && one.minor() == other.minor();
    }
}
