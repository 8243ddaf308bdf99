"""A Spark cluster on this machine, for the benchmark and the tests."""

import os
import socket
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from unittest import mock

import pyspark
from pyspark.sql import SparkSession

PORT = "spark.connect.grpc.binding.port"


@contextmanager
def local_cluster(
    megabytes: int = 1024, java_options: str = "", serves_connect: bool = False
) -> Iterator[SparkSession]:
    """Two executors with a core each. Everything listens on 127.0.0.1 only."""
    installed = Path(pyspark.__path__[0])
    with tempfile.TemporaryDirectory() as home:
        # The workers write under SPARK_HOME, which must not be the installed package.
        for folder in ("bin", "jars", "python"):
            Path(home, folder).symlink_to(installed / folder)
        environment = {
            "SPARK_HOME": home,
            "SPARK_LOCAL_DIRS": home,
            "SPARK_LOCAL_IP": "127.0.0.1",
            "SPARK_LOCAL_HOSTNAME": "127.0.0.1",
            "SPARK_SCALA_VERSION": next(installed.glob("jars/spark-core_*")).name[11:15],
            "PYSPARK_PYTHON": sys.executable,
            "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
        }
        settings = {
            "spark.master": f"local-cluster[2,1,{megabytes}]",
            "spark.executor.memory": f"{megabytes}m",
            "spark.driver.extraJavaOptions": java_options,
            "spark.executor.extraJavaOptions": java_options,
            "spark.driver.host": "127.0.0.1",
            "spark.driver.bindAddress": "127.0.0.1",
            "spark.ui.enabled": "false",
            "spark.ui.showConsoleProgress": "false",
            "spark.log.level": "ERROR",
            "spark.sql.warehouse.dir": home,
        }
        if serves_connect:
            with socket.create_server(("127.0.0.1", 0)) as free:
                settings[PORT] = str(free.getsockname()[1])
            settings["spark.connect.grpc.binding.address"] = "127.0.0.1"
            settings["spark.plugins"] = "org.apache.spark.sql.connect.SparkConnectPlugin"
        with mock.patch.dict(os.environ, environment):
            session = SparkSession.builder.config(map=dict(settings)).getOrCreate()
            try:
                yield session
            finally:
                session.stop()


@contextmanager
def connect_to(cluster: SparkSession) -> Iterator[Any]:
    """A client of Spark Connect, for a cluster that serves it."""
    from pyspark.sql.connect.session import SparkSession as Client

    address = f"sc://127.0.0.1:{cluster.sparkContext.getConf().get(PORT)}"
    with mock.patch.dict(os.environ, SPARK_CONNECT_MODE_ENABLED="1"):
        client = Client(address)
        try:
            yield client
        finally:
            client.client.close()
