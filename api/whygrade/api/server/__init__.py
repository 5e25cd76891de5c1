"""The live service: HTTP for the routes, on Litestar and granian."""
