package io.olm4j.registry.configmap;

import static io.olm4j.document.Printable.quote;

import io.olm4j.registry.fbc.CatalogBundle;
import io.olm4j.registry.fbc.CatalogChannel;
import io.olm4j.registry.fbc.CatalogFault;
import io.olm4j.registry.fbc.CatalogPackage;
import io.olm4j.registry.fbc.ChannelEntry;
import io.olm4j.registry.fbc.DocumentFields;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Makes a package's channels by following {@code replaces} back from each {@code currentCSV}. */
record PackageReader(String name, DocumentFields pkg, ConfigMapBundles bundles, Consumer<CatalogFault> faults) {

    /** The result is sound only if no fault was reported. */
    CatalogPackage read() {
        SortedMap<String, CatalogChannel> channels = new TreeMap<>();
        SortedMap<String, CatalogBundle> members = new TreeMap<>();
        for (DocumentFields channel : pkg.objects("channels")) {
            String channelName = channel.text("name");
            List<ChannelEntry> entries = entries(channel);
            CatalogChannel read = new CatalogChannel(channelName, channel.text("currentCSV"), entries, "");
            if (channelName.isEmpty() || channels.put(channelName, read) != null) {
                channel.get("name").report("must be set and unique, but is " + quote(channelName));
            }
            entries.forEach(entry -> members.computeIfAbsent(entry.name(), csv -> bundles.bundle(name, csv, faults)));
        }
        String defaultChannel = channels.size() == 1 ? channels.firstKey() : pkg.text("defaultChannel");
        if (!channels.containsKey(defaultChannel)) {
            pkg.get("defaultChannel").report("must name one of the channels, but is " + quote(defaultChannel));
        }
        return new CatalogPackage(name, defaultChannel, channels, members, "");
    }

    private List<ChannelEntry> entries(DocumentFields channel) {
        Map<String, ChannelEntry> entries = new LinkedHashMap<>();
        String next = channel.text("currentCSV");
        do {
            Optional<ChannelEntry> entry = bundles.entry(next);
            if (entry.isEmpty()) {
                channel.report("leads to " + quote(next) + ", which is not in clusterServiceVersions");
                break;
            }
            if (entries.put(next, entry.get()) != null) {
                channel.report("has a cycle of replaces through " + quote(next));
                break;
            }
            next = entry.get().replaces();
        } while (!next.isEmpty());
        for (ChannelEntry entry : List.copyOf(entries.values())) {
            entry.skips()
                    .forEach(skipped -> bundles.entry(skipped).ifPresent(found -> entries.putIfAbsent(skipped, found)));
        }
        return List.copyOf(entries.values());
    }
}
