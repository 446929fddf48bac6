package io.olm4j.registry.configmap;

import com.fasterxml.jackson.databind.JsonNode;
import io.olm4j.document.Document;
import io.olm4j.document.DocumentException;
import io.olm4j.document.Documents;
import io.olm4j.registry.fbc.CatalogFault;
import io.olm4j.registry.fbc.CatalogFiles;
import io.olm4j.registry.fbc.CatalogPackage;
import io.olm4j.registry.fbc.DocumentFields;
import io.olm4j.registry.fbc.DocumentLocation;
import io.olm4j.registry.fbc.LoadProgress;
import io.olm4j.registry.fbc.LoadedCatalog;
import io.olm4j.registry.fbc.ManifestStore;
import io.olm4j.registry.index.CatalogInput;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Loads the three lists of a ConfigMap, each from the file that Kubernetes mounts for its key. */
public final class ConfigMapCatalog {
    private ConfigMapCatalog() {}

    public static CatalogInput mountedAt(Path directory) throws IOException {
        List<Path> files = Stream.of("customResourceDefinitions", "clusterServiceVersions", "packages")
                .map(directory::resolve)
                .toList();
        return new CatalogInput(CatalogFiles.of(directory, files), ConfigMapCatalog::load);
    }

    private static LoadedCatalog load(CatalogFiles files, ManifestStore store, LoadProgress progress)
            throws IOException {
        try {
            CatalogFiles.Reading<List<Document>> lists = files.readAll(progress, ConfigMapCatalog::items);
            ConfigMapBundles bundles =
                    new ConfigMapBundles(lists.results().get(0), lists.results().get(1), store);
            SortedMap<String, CatalogPackage> packages = new TreeMap<>();
            List<CatalogFault> faults = new ArrayList<>();
            for (Document item : lastOfEachPackage(lists.results().get(2))) {
                String name = packageName(item);
                DocumentFields pkg = DocumentFields.of(
                        item.content(), rule -> faults.add(new CatalogFault(DocumentLocation.of(item), name, rule)));
                if (name.isEmpty()) {
                    pkg.get("packageName").report("must be set");
                }
                packages.put(name, new PackageReader(name, pkg, bundles, faults::add).read());
            }
            faults.forEach(fault -> packages.remove(fault.packageName()));
            return new LoadedCatalog(packages, List.of(), faults, lists.digest());
        } catch (DocumentException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** A package that is listed again replaces its earlier entry. */
    private static Collection<Document> lastOfEachPackage(List<Document> items) {
        Map<String, Document> byName = new LinkedHashMap<>();
        items.forEach(item -> byName.put(packageName(item), item));
        return byName.values();
    }

    private static String packageName(Document item) {
        return DocumentFields.of(item.content()).text("packageName");
    }

    private static List<Document> items(String file, InputStream content) {
        List<Document> items = new ArrayList<>();
        Documents.forEach(content, file, list -> {
            if (!list.content().isArray() || !list.content().valueStream().allMatch(JsonNode::isObject)) {
                throw new DocumentException(file, list.line(), "must be a list of maps, each starting with \"- \"");
            }
            list.content().forEach(item -> items.add(new Document(item, file, list.line())));
        });
        return items;
    }
}
