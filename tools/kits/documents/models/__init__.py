from tools.kits.documents.models.upload import Upload, UploadContent

__all__ = ["Upload", "UploadContent"]
