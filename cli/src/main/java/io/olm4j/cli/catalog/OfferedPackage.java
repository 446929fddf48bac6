package io.olm4j.cli.catalog;

import static io.olm4j.json.JsonTrees.text;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.api.Key;
import io.olm4j.cli.invocation.CommandException;
import io.olm4j.json.JsonTrees;
import io.olm4j.resolution.Wording;
import io.olm4j.version.Version;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One PackageManifest. */
public record OfferedPackage(JsonNode manifest) {
    /** One bundle in one channel. */
    public record Entry(String channel, String name, String version) {
        public boolean isNewerThan(String other) {
            return Version.parseLenient(version)
                            .flatMap(own -> Version.parseLenient(other).map(own::compareTo))
                            .orElse(0)
                    > 0;
        }
    }

    public String name() {
        return JsonTrees.name(manifest);
    }

    public Key catalog() {
        return new Key(text(manifest, "/status/catalogSourceNamespace"), text(manifest, "/status/catalogSource"));
    }

    public String defaultChannel() {
        return text(manifest, "/status/defaultChannel");
    }

    /** The default one first. */
    public List<String> channels() {
        return manifest.at("/status/channels")
                .valueStream()
                .map(channel -> text(channel, "/name"))
                .sorted(Comparator.comparing(channel -> !channel.equals(defaultChannel())))
                .toList();
    }

    /** The head first, and then the highest version. */
    public List<Entry> entries(String channel) {
        JsonNode found = channel(channel);
        Entry head = new Entry(channel, text(found, "/currentCSV"), text(found, "/currentCSVDesc/version"));
        Stream<Entry> others = found.path("entries")
                .valueStream()
                .map(entry -> new Entry(channel, text(entry, "/name"), text(entry, "/version")))
                .filter(entry -> !entry.name().equals(head.name()));
        return found.isMissingNode()
                ? List.of()
                : Stream.concat(Stream.of(head), others).toList();
    }

    public Optional<Entry> find(String csv) {
        return channels().stream()
                .flatMap(channel -> entries(channel).stream())
                .filter(entry -> entry.name().equals(csv))
                .findFirst();
    }

    /** The newest release that is asked for. The channel may be empty. */
    public Entry choose(PackageSpec wanted, String channel) {
        if (!channel.isEmpty() && !channels().contains(channel)) {
            throw CommandException.failed(
                    "%s has no channel %s; it has %s".formatted(name(), channel, Wording.list(channels(), "and")));
        }
        List<Entry> all = (channel.isEmpty() ? channels() : List.of(channel))
                .stream().flatMap(each -> entries(each).stream()).toList();
        return all.stream()
                .filter(entry -> wanted.allows(entry.version()))
                .findFirst()
                .orElseThrow(() -> CommandException.failed("%s has no version %s; it has %s"
                        .formatted(
                                name(),
                                wanted.version(),
                                Wording.list(
                                        all.stream()
                                                .map(Entry::version)
                                                .distinct()
                                                .toList(),
                                        "and"))));
    }

    /** What the head of a channel says of itself. */
    public JsonNode description(String channel) {
        return channel(channel).path("currentCSVDesc");
    }

    /** The catalog's notices about a release, its channel and the package. */
    public List<String> deprecations(Entry entry) {
        JsonNode channel = channel(entry.channel());
        return Stream.of(
                        manifest.path("status"), channel, JsonTrees.find(channel.path("entries"), "name", entry.name()))
                .map(holder -> text(holder, "/deprecation/message").strip())
                .filter(message -> !message.isEmpty())
                .toList();
    }

    private JsonNode channel(String name) {
        return JsonTrees.find(manifest.at("/status/channels"), "name", name);
    }
}
