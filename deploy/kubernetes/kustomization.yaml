apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - deployment.yaml
  - service.yaml
  - scaling.yaml
images:
  # Set newName to the image in your registry.
  - name: hmn
    newName: hmn
    newTag: latest
