from typing import Any

from boto3.s3.transfer import TransferConfig
from botocore.config import Config
from storages.backends.s3 import S3Storage


class BucketStorage(S3Storage):  # type: ignore[misc]
    """Gives up within a minute. By boto's defaults a silent bucket would hold a request for five."""

    def __init__(self, **options: Any) -> None:
        client = Config(
            connect_timeout=5,
            read_timeout=20,
            retries={"mode": "standard", "total_max_attempts": 2},
            # Not every S3 store knows AWS's newer checksums, and a file's encryption authenticates it anyway.
            request_checksum_calculation="when_required",
            response_checksum_validation="when_required",
        )
        # A file is small enough for one request, on the caller's own thread.
        transfer = TransferConfig(use_threads=False, num_download_attempts=1)
        super().__init__(client_config=client, transfer_config=transfer, **options)
