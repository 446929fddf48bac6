package io.olm4j.catalogformat;

import io.olm4j.commandline.TemporaryFiles;
import io.olm4j.document.Printable;
import io.olm4j.image.ImageLimits;
import io.olm4j.image.RemoteImage;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;

/** The files of a catalog's image, in a temporary folder that goes when this is closed. */
public record UnpackedCatalog(Path folder) implements Closeable {
    /** The label of an image that names its catalog's folder. */
    public static final String LABEL = "operators.operatorframework.io.index.configs.v1";

    public static UnpackedCatalog of(RemoteImage image, String folder) throws IOException {
        UnpackedCatalog catalog = new UnpackedCatalog(TemporaryFiles.newFolder());
        try {
            image.unpack(folder, catalog.folder, ImageLimits.CATALOG);
            if (PathUtils.isEmptyDirectory(catalog.folder)) {
                throw new IOException(
                        image.reference() + ": no files in " + Printable.quote(folder) + ", which its label names");
            }
            return catalog;
        } catch (IOException e) {
            catalog.close();
            throw e;
        }
    }

    @Override
    public void close() throws IOException {
        PathUtils.deleteDirectory(folder);
    }
}
