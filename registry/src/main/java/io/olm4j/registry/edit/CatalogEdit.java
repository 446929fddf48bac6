package io.olm4j.registry.edit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import io.olm4j.catalogformat.FolderWalk;
import io.olm4j.document.Document;
import io.olm4j.document.Printable;
import io.olm4j.registry.fbc.CatalogFault;
import io.olm4j.registry.fbc.CatalogFiles;
import io.olm4j.registry.fbc.CatalogLoader;
import io.olm4j.registry.fbc.StandardForm;
import io.olm4j.resolution.Wording;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One change to a catalog on disk. It is made in memory, and written only if the packages that it touches are valid. */
public final class CatalogEdit implements Closeable {
    private static final int CONTEXT_LINES = 3;

    private final Path target;
    private final FileTransaction transaction = new FileTransaction();
    private final Map<Path, CatalogText> opened = new LinkedHashMap<>();
    private final Set<String> touched = new TreeSet<>();
    private List<Path> files = List.of();

    private CatalogEdit(Path target) {
        this.target = target;
    }

    /** The target is a catalog's folder or one of its files. It stays locked until this is closed, unless it is only to be read. */
    public static CatalogEdit open(Path target, boolean readOnly, Consumer<String> warnings) throws IOException {
        CatalogEdit edit = new CatalogEdit(target.normalize().toString().isEmpty() ? Path.of(".") : target.normalize());
        try {
            if (!readOnly) {
                edit.transaction.lock(edit.folder());
            }
            edit.files = edit.findFiles(warnings);
            return edit;
        } catch (IOException | RuntimeException e) {
            edit.close();
            if (e instanceof FileSystemException cause) {
                throw new IOException(target + ": cannot write it: " + Printable.reason(cause), e);
            }
            throw e;
        }
    }

    /** Those of one package, which is checked before anything is written. */
    List<PlacedDocument> documentsOf(String packageName) throws IOException {
        touched.add(packageName);
        List<PlacedDocument> all = documentsWith(packageName).stream()
                .filter(document -> document.packageName().equals(packageName))
                .toList();
        List<PlacedDocument> own = all.stream()
                .filter(document -> document.part().file().path().equals(target))
                .toList();
        long declarations =
                all.stream().filter(document -> document.is("olm.package")).count();
        // Files that each declare the package are catalogs of their own, such as one for each platform.
        if (declarations > 1 && !Files.isDirectory(target)) {
            files = Files.exists(target) ? List.of(target) : List.of();
            opened.keySet()
                    .removeIf(path -> !path.equals(target)
                            && !requireNonNull(opened.get(path)).isChanged());
            return own;
        }
        return all;
    }

    /** The package of a bundle. It fails, with near names, unless there is exactly one. */
    String packageOf(String bundle) throws IOException {
        List<String> packages = documentsWith(bundle).stream()
                .filter(document -> document.is("olm.bundle") && document.name().equals(bundle))
                .map(PlacedDocument::packageName)
                .distinct()
                .toList();
        if (packages.size() != 1) {
            List<String> near = Wording.nearNames(
                    bundle,
                    documentsWith("olm.bundle").stream()
                            .filter(document -> document.is("olm.bundle"))
                            .map(PlacedDocument::name)
                            .toList());
            throw new IOException(target
                    + (packages.isEmpty() ? ": no bundle " : ": several packages have a bundle ")
                    + Printable.quote(bundle)
                    + (packages.isEmpty() && !near.isEmpty()
                            ? "; did you mean " + Wording.list(near, "or") + "?"
                            : ""));
        }
        return packages.getFirst();
    }

    /** It goes to the file that was named, or else to that of its neighbour, or else to a new folder for its package. */
    PlacedDocument add(String packageName, @Nullable PlacedDocument neighbour, JsonNode content) throws IOException {
        CatalogText file = !Files.isDirectory(target)
                ? text(target)
                : neighbour != null
                        ? neighbour.part().file()
                        : text(target.resolve(packageName).resolve("catalog.yaml"));
        ObjectNode document = StandardForm.of(new Document(content, file.path().toString(), 0));
        return new PlacedDocument(
                file.add(neighbour != null && neighbour.part().file().equals(file) ? neighbour.part() : null, document),
                document);
    }

    /** What would be written, as a unified diff. */
    public List<String> preview() throws IOException {
        List<String> lines = new ArrayList<>();
        for (CatalogText file : validChanges()) {
            List<String> before = file.originalText().lines().toList();
            lines.addAll(UnifiedDiffUtils.generateUnifiedDiff(
                    file.path().toString(),
                    file.path().toString(),
                    before,
                    DiffUtils.diff(before, file.text().lines().toList(), new MyersDiffWithLinearSpace<>()),
                    CONTEXT_LINES));
        }
        return lines;
    }

    public void commit() throws IOException {
        transaction.commit(validChanges());
    }

    @Override
    public void close() throws IOException {
        transaction.close();
    }

    private List<CatalogText> validChanges() throws IOException {
        List<CatalogText> changed =
                opened.values().stream().filter(CatalogText::isChanged).toList();
        Map<String, byte[]> contents = new TreeMap<>();
        opened.forEach((path, file) -> contents.put(path.toString(), file.bytes()));
        for (CatalogFault fault : changed.isEmpty()
                ? List.<CatalogFault>of()
                : CatalogLoader.load(CatalogFiles.of(contents)).faults()) {
            if (fault.malformed() || touched.contains(fault.packageName())) {
                throw new IOException(target + ": left unchanged, because it would be invalid: " + fault);
            }
        }
        return changed;
    }

    /** Only the files in which the word occurs are held in memory. */
    private List<PlacedDocument> documentsWith(String word) throws IOException {
        for (Path path : files) {
            if (!opened.containsKey(path)) {
                CatalogText file = new CatalogText(path, Files.readAllBytes(path));
                if (file.parts().stream().anyMatch(part -> part.text().contains(word))) {
                    opened.put(path, file);
                }
            }
        }
        List<PlacedDocument> documents = new ArrayList<>();
        for (CatalogText file : opened.values()) {
            for (CatalogText.Part part : file.parts()) {
                List<Document> found = part.text().contains(word) ? part.documents() : List.of();
                if (found.size() > 1) {
                    throw new IOException(
                            file.path() + ": its lines end in lone carriage returns, so it cannot be edited in place");
                }
                found.forEach(document -> documents.add(new PlacedDocument(
                        part, StandardForm.of(new Document(document.content(), document.source(), part.line())))));
            }
        }
        return documents;
    }

    private CatalogText text(Path path) throws IOException {
        CatalogText file = opened.containsKey(path)
                ? opened.get(path)
                : new CatalogText(path, Files.exists(path) ? Files.readAllBytes(path) : new byte[0]);
        opened.put(path, file);
        return file;
    }

    private Path folder() {
        return Files.isDirectory(target) ? target : requireNonNullElse(target.getParent(), Path.of("."));
    }

    /** A YAML or JSON file is part of its folder, as long as that holds nothing but a catalog. */
    private List<Path> findFiles(Consumer<String> warnings) throws IOException {
        List<Path> alone = Files.exists(target) ? List.of(target) : List.of();
        if (Files.isDirectory(target)) {
            return readable(FolderWalk.filesUnder(target));
        }
        if (!target.toString().matches("(?is).*\\.(ya?ml|json)")) {
            return readable(alone);
        }
        try {
            List<Path> all = FolderWalk.filesUnder(folder()).stream()
                    .map(Path::normalize)
                    .toList();
            return readable(all.containsAll(alone) ? all : alone);
        } catch (IOException e) {
            List<Path> only = readable(alone);
            warnings.accept(target + " is taken as a whole catalog, since its folder is none: " + e.getMessage());
            return only;
        }
    }

    private static List<Path> readable(List<Path> paths) throws IOException {
        for (Path path : paths) {
            Optional<CatalogFault> fault = CatalogLoader.load(CatalogFiles.of(path)).faults().stream()
                    .filter(CatalogFault::malformed)
                    .findFirst();
            if (fault.isPresent()) {
                throw new IOException(fault.get().toString());
            }
        }
        return paths;
    }
}
