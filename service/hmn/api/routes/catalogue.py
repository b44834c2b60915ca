"""The routes that describe and reload what is being served."""

from typing import Annotated

from fastapi import APIRouter, Path, Query, Request

from hmn.api.auth import GUARDED
from hmn.api.problems import problems
from hmn.api.schemas import KnownArticle, KnownLaw, LawList, LoadedModel, ModelList
from hmn.errors import HmnError
from hmn.predictor import Predictor
from hmn.server.service import service_of

ModelName = Annotated[str | None, Query(description="A name from /v1/models.")]

router = APIRouter(prefix="/v1", tags=["Models"], dependencies=GUARDED, responses=problems(401))


@router.get("/models")
async def list_models(request: Request) -> ModelList:
    """The loaded models, with their measured accuracy and where their training data came from."""
    service = service_of(request)
    return ModelList(
        models=[
            LoadedModel(
                name=name,
                version=predictor.info.version,
                statute_version=predictor.info.statute_version,
                default=predictor is service.predictor(),
                provider=predictor.provider,
                taxonomy=predictor.taxonomy.name,
                language=predictor.taxonomy.language,
                laws=len(predictor.taxonomy.laws),
                articles=len(predictor.taxonomy.articles),
                metrics=predictor.manifest.metrics,
                provenance=predictor.manifest.provenance,
            )
            for name, predictor in service.predictors.items()
        ]
    )


@router.post("/models/reload", responses=problems(422, 503))
async def reload_models(request: Request) -> ModelList:
    """Read the configured bundles again. Every worker switches, or on a fault none does."""
    await service_of(request).reload()
    return await list_models(request)


@router.get("/laws", responses=problems(404, 422))
async def list_laws(request: Request, model: ModelName = None) -> LawList:
    """Every law and article that a model can suggest."""
    predictor = service_of(request).predictor(model)
    laws = [
        KnownLaw(
            id=law.id,
            name=law.name,
            threshold=predictor.manifest.law_thresholds[law.id],
            articles=[_describe(predictor, article.id) for article in law.articles],
        )
        for law in predictor.taxonomy.laws
    ]
    return LawList(model=predictor.info, laws=laws)


# `:path`, because a taxonomy's ids may hold a slash.
@router.get("/articles/{id:path}", responses=problems(404, 422))
async def get_article(
    request: Request, id: Annotated[str, Path(examples=["133-1"])], model: ModelName = None
) -> KnownArticle:
    """One article, with its charges, its history and its count of training cases."""
    predictor = service_of(request).predictor(model)
    if id not in predictor.taxonomy.position:
        message = "the model knows no such article: /v1/laws lists its ids"
        raise HmnError(message, code="unknown_article", status=404)
    return _describe(predictor, id)


def _describe(predictor: Predictor, article_id: str) -> KnownArticle:
    taxonomy = predictor.taxonomy
    place = taxonomy.position[article_id]
    return KnownArticle(
        **dict(taxonomy.articles[place]),
        law=taxonomy.laws[taxonomy.parents[place]].id,
        threshold=predictor.manifest.article_thresholds[article_id],
        training_count=predictor.manifest.training_counts.get(article_id, 0),
    )
